// One press is one command: never two, and never one that runs long after it was made.
(() => {
  const DOUBLE_TAP_MS = 400, FINGER_PX = 30, PATIENCE_MS = 2500, RETRY_MS = 1000, LEAVING_MS = 8000;

  // Some touch screens count no taps, so there a double one is told by its time and place.
  let isTouch = false, last = { timeStamp: -Infinity };
  addEventListener("pointerdown", (event) => (isTouch = event.pointerType === "touch"), true);
  addEventListener("click", (event) => {
    // A label passes its click on to its field, and that is not a second one.
    if (!event.detail || event.timeStamp === last.timeStamp) return;
    const distance = Math.hypot(event.screenX - last.screenX, event.screenY - last.screenY);
    const isNear = event.timeStamp - last.timeStamp < DOUBLE_TAP_MS && distance < FINGER_PX;
    last = event;
    if (event.detail > 1 || (isTouch && isNear)) stop(event);
  }, true);
  addEventListener("keydown", (event) => {
    if (event.repeat && event.key === "Enter" && !event.target.closest("textarea, .cm-editor")) stop(event);
  }, true);

  function stop(event) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  const isAway = () => document.body.classList.contains("rw-away");
  const setAway = (away) => document.body.classList.toggle("rw-away", away);

  function isPress({ id, listener_id }) {
    const listener = mounted_app.elements[id]?.events.find((event) => event.listener_id === listener_id);
    return /^(click|submit|key)/.test(listener?.type ?? "");
  }

  function guard(socket) {
    // A connection can be dead long before that is known. So each press is to be acknowledged.
    const emit = socket.emit.bind(socket);
    socket.emit = (name, message, ...rest) => {
      if (name !== "event" || !isPress(message)) return emit(name, message, ...rest);
      if (isAway()) return socket;
      const timer = setTimeout(setAway, PATIENCE_MS, true);
      return emit(name, message, () => {
        clearTimeout(timer);
        if (socket.connected) setAway(false);
      });
    };
    // What either side sent meanwhile is lost, so the page is drawn afresh, with its drafts.
    socket.once("disconnect", () => {
      socket.close();
      setAway(true);
      setTimeout(reloadOnceBack, RETRY_MS);
    });
  }

  // Following a link closes the connection too, and a reload would cancel the link.
  let left = -Infinity;
  addEventListener("beforeunload", () => (left = Date.now()));
  addEventListener("pageshow", (event) => event.persisted && location.reload());

  async function reloadOnceBack() {
    const options = { cache: "no-store", signal: AbortSignal.timeout(5000) };
    const reply = await fetch("/favicon.ico", options).catch(() => null);
    if (reply?.ok && Date.now() - left > LEAVING_MS) location.reload();
    setTimeout(reloadOnceBack, RETRY_MS);
  }

  (function start() {
    if (window.socket) guard(window.socket);
    else setTimeout(start, 10);
  })();
})();

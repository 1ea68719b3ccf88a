// The list of suggestions under a formula field, or under the editor's cursor. See assisting.py.
// NiceGUI's CodeMirror exports no completion of its own, so this one serves both.
const assisting = (() => {
  const PAUSE_MS = 80, MARGIN_PX = 8, ENOUGH_ROOM_PX = 200;
  const WORD = /^[\p{L}\p{N}\p{M}_°]*/u;
  // A name is being typed, or a dot after one. A figure and a die such as `2d6` are no names.
  const WORTH_ASKING = /(?:[\p{L}_°][\p{L}\p{N}\p{M}_]*\.?|[)\]]\.)$/u, DIE = /\dd\d*$/i;

  function make(tag, className = "", ...children) {
    const made = Object.assign(document.createElement(tag), className && { className });
    made.append(...children);
    return made;
  }

  // What stands between backticks is set as code.
  function sentence(words, className) {
    const parts = words.split("`");
    const pieces = parts.length % 2 ? parts.map((part, n) => (n % 2 ? make("code", "", part) : part)) : [words];
    return make("p", className, ...pieces);
  }

  // The server counts characters, and the browser counts an emoji as two.
  const inCharacters = (text, at) => [...text.slice(0, at)].length;
  const inUnits = (text, at) => [...text].slice(0, at).join("").length;

  let asked = 0;
  const waiting = new Map();

  function ask(field, kind, at, use) {
    const text = field.text(), number = ++asked;
    for (const [old, request] of waiting) if (request.kind === kind) waiting.delete(old);
    waiting.set(number, { kind, use });
    getElement(field.id)?.$emit(kind, { number, offset: inCharacters(text, at), ...(!field.isEditor && { text }) });
  }

  function reply(number, found) {
    waiting.get(number)?.use(found);
    waiting.delete(number);
  }

  // A screen reader sees nothing outside an open dialog, so the panel moves to its field.
  const panel = make("div", "rw-assist"), announcer = make("div", "rw-announcer");
  announcer.setAttribute("aria-live", "polite");
  let shown = null;

  function show(field, at, content, announced) {
    shown = { field, at };
    panel.replaceChildren(content);
    home(field.element).append(panel);
    if (announcer.textContent !== announced) announcer.textContent = announced;
    place();
  }

  const home = (element) => element.closest("[role=dialog]") ?? document.body;

  function place() {
    if (!shown) return;
    const near = shown.field.element.isConnected && shown.field.rectangle(shown.at);
    if (!near) return close();
    // A phone's keyboard covers part of the window.
    const { offsetTop, offsetLeft, width, height } = visualViewport;
    const below = offsetTop + height - near.bottom, above = near.top - offsetTop;
    const isBelow = below >= Math.min(above, ENOUGH_ROOM_PX);
    panel.style.setProperty("--room", `${(isBelow ? below : above) - MARGIN_PX}px`);
    const rightmost = offsetLeft + width - panel.offsetWidth - MARGIN_PX;
    panel.style.left = `${Math.max(offsetLeft + MARGIN_PX, Math.min(near.left, rightmost))}px`;
    panel.style.top = `${isBelow ? near.bottom + 2 : near.top - panel.offsetHeight - 2}px`;
  }

  // The open list: its `field`, the text on each side of what was `typed`, and its `options`.
  let list = null, timer;

  function hide() {
    for (const name of ["aria-controls", "aria-activedescendant"]) list?.field.element.removeAttribute(name);
    list = shown = null;
    announcer.textContent = "";
    panel.remove();
  }

  function close() {
    clearTimeout(timer);
    waiting.clear();
    hide();
  }

  // What an option would replace now. Null once more has changed than the end of that word.
  function replaced({ field, head, typed, tail }) {
    const text = field.text(), end = text.length - tail.length;
    if (field.cursor() !== end || end < head.length || !text.startsWith(head) || !text.endsWith(tail)) return null;
    const now = text.slice(head.length, end), more = now.slice(typed.length);
    return typed.startsWith(now) || (now.startsWith(typed) && WORD.exec(more)[0] === more) ? now : null;
  }

  function suggest(field, isWanted = false) {
    const text = field.text(), at = field.cursor();
    if (at === null) return close();
    ask(field, "complete", at, (found) => {
      const { typed, options } = found ?? { typed: "", options: [] };
      if (!field.hasFocus() || !text.endsWith(typed, at)) return;
      const next = { field, typed, options, isWanted, head: text.slice(0, at - typed.length), tail: text.slice(at) };
      if (replaced(next) === null) return;
      const chosen = options.find((option) => option.label === list?.chosen?.label);
      list = { ...next, chosen: chosen ?? (isWanted ? options[0] : null) };
      draw();
    });
  }

  const plain = (name) => name.normalize().toLowerCase().trim().replace(/[\s_-]+/g, "_");

  function draw() {
    const now = replaced(list), { field, head, isWanted } = list;
    if (now === null) return hide();
    const fits = (option) => now.length <= list.typed.length || plain(option.label).includes(plain(now));
    const options = (list.visible = list.options.filter(fits));
    if (!isWanted && options.every((option) => option.label + option.suffix === now)) return hide();
    if (!options.length) return hide(), tell(field, head.length, "Nothing to suggest here.");
    const box = make("div", "", ...options.map(row));
    Object.assign(box, { id: "rw-suggestions", tabIndex: -1 });
    box.setAttribute("role", "listbox");
    box.setAttribute("aria-label", "Suggestions");
    field.element.setAttribute("aria-controls", box.id);
    show(field, head.length, box, `${options.length} to choose from, with the arrow keys`);
    choose(options.includes(list.chosen) ? list.chosen : null);
  }

  const tell = (field, at, words) => show(field, at, make("div", "rw-explained", sentence(words)), words);

  function row(option, number) {
    const heading = make("div", "", make("code", "", option.label), " ", make("span", "rw-muted", option.detail));
    const made = make("div", "", heading, ...(option.about ? [sentence(option.about)] : []));
    made.setAttribute("role", "option");
    return Object.assign(made, { id: `rw-suggestion-${number}`, onclick: () => accept(option) });
  }

  function choose(option) {
    if (!list) return;
    list.chosen = option;
    list.field.element.removeAttribute("aria-activedescendant");
    panel.querySelectorAll("[role=option]").forEach((element, number) => {
      const isChosen = list.visible[number] === option;
      element.setAttribute("aria-selected", isChosen);
      if (!isChosen) return;
      list.field.element.setAttribute("aria-activedescendant", element.id);
      element.scrollIntoView({ block: "nearest" });
    });
  }

  function accept({ label, suffix }) {
    const { field, head, tail } = list, now = replaced(list);
    close();
    if (now === null) return;
    // In the middle of a name, the rest of it is not written twice. Nor is a key's colon.
    const rest = WORD.exec(tail)[0], over = label.endsWith(rest) ? rest.length : 0;
    const hasSuffix = suffix.trim() && tail.slice(over).trimStart().startsWith(suffix.trim());
    field.replace(head.length, head.length + now.length + over, hasSuffix ? label : label + suffix);
    close();
  }

  // Only a keystroke opens the list, and not a paste or an undo.
  function changed(field, isKeystroke) {
    const wasOpen = Boolean(list), at = field.cursor();
    clearTimeout(timer);
    if (list) Object.assign(list, { chosen: null, isWanted: false }), draw();
    else hide();
    const before = field.text().slice(Math.max(0, at - 100), at);
    if (at === null || !WORTH_ASKING.test(before) || DIE.test(before)) return close();
    if (isKeystroke || wasOpen) timer = setTimeout(suggest, PAUSE_MS, field);
  }

  function moved() {
    if (list && replaced(list) === null) hide();
  }

  const editors = new WeakMap();

  function fieldOf(element) {
    if (!element?.matches?.(":is(input, textarea)[data-assisted]")) return editors.get(element);
    return {
      id: Number(element.dataset.assisted),
      element,
      text: () => element.value,
      cursor: () => (element.selectionStart === element.selectionEnd ? element.selectionEnd : null),
      hasFocus: () => document.activeElement === element,
      rectangle: () => element.closest(".q-field__control").getBoundingClientRect(),
      replace(from, to, text) {
        element.focus();
        element.setSelectionRange(from, to);
        // Unlike setting the value, this can be undone, and sends the event that keeps the draft.
        document.execCommand("insertText", false, text);
      },
    };
  }

  // Gives whether the key was for the list. Until an option is chosen, Enter is not.
  function pressed(field, { key, code, ctrlKey, metaKey, altKey, shiftKey }) {
    if (ctrlKey && code === "Space") return suggest(field, true), true;
    if (ctrlKey || metaKey || altKey || shiftKey) return false;
    const step = { ArrowDown: 1, ArrowUp: -1 }[key];
    if (list && step) {
      const { visible, chosen } = list;
      return choose(visible.at(chosen ? (visible.indexOf(chosen) + step) % visible.length : Math.min(step, 0))), true;
    }
    if (key !== "Enter" && key !== "Tab") return false;
    // In a form, Tab must still lead to the next field.
    const option = list?.chosen ?? (key === "Tab" && field.isEditor && list?.visible[0]);
    if (option) accept(option);
    else close();
    return Boolean(option);
  }

  addEventListener("keydown", (event) => {
    const field = fieldOf(event.target);
    if (event.isComposing) return;
    const isUsed = event.key === "Escape" ? panel.isConnected : field && pressed(field, event);
    if (event.key === "Escape") close();
    if (!isUsed) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  }, true);

  addEventListener("input", ({ target, inputType, data }) => {
    const field = fieldOf(target), isKey = inputType === "insertText" && data?.length === 1;
    if (field && !field.isEditor) changed(field, isKey || inputType === "insertCompositionText");
  });
  addEventListener("focusin", ({ target }) => {
    const field = fieldOf(target);
    if (!field) return;
    home(target).append(announcer);
    ask(field, "complete", 0, () => {}); // has the rules read before the first letter comes
  });
  addEventListener("focusout", ({ target }) => fieldOf(target) && close());
  // A press on these leaves the cursor, and a phone's keyboard, where they are.
  addEventListener("mousedown", (event) => {
    if (event.target.closest?.(".rw-assist, .rw-assist-tools button")) event.preventDefault();
    else close();
  }, true);
  for (const type of ["keyup", "select"]) addEventListener(type, moved, true);
  addEventListener("scroll", ({ target }) => target === panel || place(), true);
  for (const type of ["resize", "scroll"]) visualViewport.addEventListener(type, place);

  const isListOpen = () => Boolean(list);
  return { ask, reply, suggest, changed, moved, show, tell, hide, close, isListOpen, editors, make, sentence, inUnits };
})();

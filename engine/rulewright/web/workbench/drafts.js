// The browser's side of drafts.py. Text is stored as it is typed, so it needs no connection.
const drafts = (() => {
  // By the id of a text field: its `place` in the storage, and the text that is no draft.
  const watched = new Map();
  const put = (place, value) => localStorage.setItem(place, JSON.stringify(value));
  const textOf = (id) => getElement(id)?.editor?.state.doc.toString() ?? getElement(id)?.inputValue;

  function read(id) {
    const field = watched.get(id);
    if (!field || textOf(id) === undefined) return;
    if (textOf(id) === field.settled) localStorage.removeItem(field.place);
    else put(field.place, textOf(id));
  }

  function readAround(target) {
    for (const id of watched.keys()) {
      if (getHtmlElement(id)?.contains(target)) read(id);
    }
  }

  // The editor makes some changes, such as a paste or an undo, with no `input` event.
  for (const type of ["input", "keyup", "paste", "cut", "drop"]) {
    addEventListener(type, () => setTimeout(readAround, 0, document.activeElement), true);
  }

  return {
    put,
    read,
    watch: (id, place, settled) => void watched.set(id, { place, settled }),
    // Text that has been used may stay in its field, and is a draft again once it is altered.
    drop(place, used = {}) {
      localStorage.removeItem(place);
      for (const [id, text] of Object.entries(used)) {
        if (watched.has(+id)) watched.get(+id).settled = text;
        read(+id);
      }
    },
    all: (prefix) =>
      Object.fromEntries(
        Object.entries(localStorage)
          .filter(([place]) => place.startsWith(prefix))
          .map(([place, value]) => [place, JSON.parse(value)]),
      ),
  };
})();

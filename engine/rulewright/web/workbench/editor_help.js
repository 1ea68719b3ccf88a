// Joins the editor to assisting.js, and adds hover and quick fixes. See editor_help.py.
const editorHelp = (() => {
  const HOVER_MS = 400;
  const { make, sentence, inUnits } = assisting;
  const viewOf = (id) => getElement(id)?.editor;
  const fieldOf = (id) => assisting.editors.get(viewOf(id)?.contentDOM);
  let CM;

  async function attach(id) {
    const view = viewOf(id);
    // CodeMirror is made some time after the page.
    if (!view) return void (mounted_app.elements[id] && setTimeout(attach, 50, id));
    CM = await import("nicegui-codemirror");
    const field = asField(id, view);
    assisting.editors.set(view.contentDOM, field);
    const keys = [
      { key: "Mod-i", run: () => (explain(id), true) },
      { key: "Mod-.", run: () => (goToFix(view), true) },
    ];
    const extensions = [
      CM.Prec.high(CM.keymap.of(keys)),
      CM.EditorView.contentAttributes.of({ "aria-haspopup": "listbox" }),
      CM.EditorView.updateListener.of((update) => {
        if (update.docChanged) assisting.changed(field, update.transactions.some(isKeystroke));
        else if (update.selectionSet) assisting.isListOpen() ? assisting.moved() : assisting.hide();
      }),
    ];
    view.dispatch({ effects: CM.StateEffect.appendConfig.of(extensions) });
    followMouse(field, view);
  }

  function isKeystroke(transaction) {
    let length = 0;
    transaction.changes.iterChanges((...change) => (length += change[4].length));
    return transaction.isUserEvent("input.type.compose") || (transaction.isUserEvent("input.type") && length === 1);
  }

  const asField = (id, view) => ({
    id,
    isEditor: true,
    element: view.contentDOM,
    text: () => view.state.doc.toString(),
    cursor: () => (view.state.selection.main.empty ? view.state.selection.main.head : null),
    hasFocus: () => document.activeElement === view.contentDOM,
    rectangle(at) {
      const found = view.coordsAtPos(Math.min(at, view.state.doc.length)), frame = view.scrollDOM.getBoundingClientRect();
      return found && found.bottom > frame.top && found.top < frame.bottom ? found : null;
    },
    replace(from, to, insert) {
      const annotations = CM.isolateHistory.of("full"), selection = { anchor: from + insert.length };
      view.dispatch({ changes: { from, to, insert }, selection, annotations, scrollIntoView: true });
      drafts.read(id);
    },
  });

  // Calls `use` with what is to be said of that place, unless the text has changed by then.
  function lookUp(field, at, use) {
    const text = field.text();
    assisting.ask(field, "explain", at, (found) => {
      if (field.text() === text) use(found && { ...found, from: inUnits(text, found.from), to: inUnits(text, found.to) });
    });
  }

  function showCard(field, { from, title, written, notes }) {
    const parts = [make("code", "", title), ...notes.map((note) => sentence(note)), ...(written ? [make("pre", "", written)] : [])];
    const card = make("div", "rw-explained", ...parts);
    card.setAttribute("role", "tooltip");
    assisting.show(field, from, card, [title, ...notes, written].join(" "));
    return card;
  }

  function followMouse(field, view) {
    let timer, open = null, pointed = null;
    const isWithin = ({ from, to }) => pointed !== null && from <= pointed && pointed <= to;
    function follow(event) {
      if (event.pointerType !== "mouse") return;
      const isLeaving = event.type === "pointerleave";
      const onText = !isLeaving && !event.buttons && !event.target.closest(".rw-remark");
      pointed = onText ? characterAt(view, event) : null;
      clearTimeout(timer);
      timer = setTimeout(rest, HOVER_MS);
    }
    function rest() {
      if (open?.card.isConnected) {
        if (isWithin(open)) return;
        if (open.card.parentNode.matches(":hover")) return void (timer = setTimeout(rest, HOVER_MS));
        assisting.close();
      }
      if (pointed === null || assisting.isListOpen()) return;
      lookUp(field, pointed, (found) => {
        if (found && isWithin(found) && !assisting.isListOpen()) open = { ...found, card: showCard(field, found) };
      });
    }
    for (const type of ["pointermove", "pointerleave"]) view.contentDOM.addEventListener(type, follow);
    view.contentDOM.addEventListener("keydown", () => (pointed = null));
  }

  // Null beyond the end of a line.
  function characterAt(view, { clientX: x, clientY: y }) {
    const at = view.posAtCoords({ x, y }), near = at === null ? null : view.coordsAtPos(at, -1);
    return near && Math.abs(near.left - x) <= view.defaultCharacterWidth ? at : null;
  }

  function toCursor(id) {
    assisting.close();
    viewOf(id).focus();
    viewOf(id).dispatch({ scrollIntoView: true });
    return viewOf(id).state.selection.main.from;
  }

  function explain(id) {
    const field = fieldOf(id), at = field && toCursor(id);
    if (!field) return;
    lookUp(field, at, (found) => {
      if (found) showCard(field, found);
      else assisting.tell(field, at, "Put the cursor on a name, and it is explained.");
    });
  }

  function suggest(id) {
    if (!fieldOf(id)) return;
    toCursor(id);
    assisting.suggest(fieldOf(id), true);
  }

  function goToFix(view) {
    const { head } = view.state.selection.main, line = view.state.doc.lineAt(head).number;
    const distance = (button) => Math.abs(button.dataset.line - line);
    const buttons = [...view.dom.closest("section").querySelectorAll(".rw-fixes button")];
    if (buttons.length) buttons.sort((one, other) => distance(one) - distance(other))[0].focus();
    else assisting.tell(assisting.editors.get(view.contentDOM), head, "There is no fix to offer.");
  }

  function fix(id, text, from, to, insert) {
    const field = fieldOf(id);
    if (field?.text() !== text) return false;
    field.replace(inUnits(text, from), inUnits(text, to), insert);
    // On a phone that would bring up the keyboard.
    if (!matchMedia("(pointer: coarse)").matches) viewOf(id).focus();
    return true;
  }

  function undo(id) {
    if (fieldOf(id)) CM.undo(viewOf(id)), drafts.read(id);
    return true;
  }

  return { attach, suggest, explain, fix, undo };
})();

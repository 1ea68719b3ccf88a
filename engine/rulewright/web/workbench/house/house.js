// CodeMirror is made some time after the page.
function withEditor(id, use) {
  const component = getElement(id);
  if (component?.editor) use(component);
  else if (mounted_app.elements[id]) setTimeout(withEditor, 50, id, use);
}

function nameEditor(id, name) {
  withEditor(id, ({ editor }) => editor.contentDOM.setAttribute("aria-label", name));
}

// Marks for a text that has since been typed over are dropped, and fresh ones follow.
function markEditor(id, text, marks) {
  withEditor(id, (component) => {
    if (component.editor.state.doc.toString() === text) component.setDecorations(marks);
  });
}

const editorText = (id) => getElement(id)?.editor?.state.doc.toString() ?? null;

// `words` are shown only while the editor holds just what was saved.
function showSaved(id, statusId, saved, words) {
  withEditor(id, (component) => {
    const show = () => {
      const status = getHtmlElement(statusId);
      const shown = editorText(id) === saved ? words : "Not saved";
      if (status && status.textContent !== shown) status.textContent = shown;
      drafts.read(id);
    };
    component.savedWatcher?.disconnect();
    component.savedWatcher = new MutationObserver(show);
    const changes = { childList: true, characterData: true, subtree: true };
    component.savedWatcher.observe(component.editor.contentDOM, changes);
    show();
  });
}

const FIELDS = "input:not([type=file]), textarea, .q-select [tabindex='0']";
const isShown = (element) => element.offsetParent !== null;

// The GM may have got to a field first, and is then left in it.
const isInAField = () => document.activeElement.closest(".q-field, .q-menu") && isShown(document.activeElement);

// A form's fields come and go with what is chosen, and the keyboard follows them.
function focusIn(id) {
  setTimeout(() => {
    if (isInAField()) return;
    const within = getHtmlElement(id);
    [within, ...(within?.querySelectorAll(FIELDS) ?? [])]
      .find((field) => field?.matches(FIELDS) && isShown(field))
      ?.focus();
  }, 150);
}

function focusAfter(id) {
  setTimeout(() => {
    const from = getHtmlElement(id);
    const follows = (field) => from.compareDocumentPosition(field) & Node.DOCUMENT_POSITION_FOLLOWING;
    const fields = [...(from?.closest("form").querySelectorAll(FIELDS) ?? [])].filter(isShown);
    if (!isInAField()) fields.find(follows)?.focus();
  }, 50);
}

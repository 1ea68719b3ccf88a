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

addEventListener("beforeunload", (event) => {
  if (document.querySelector(".rw-unsaved")) event.preventDefault();
});

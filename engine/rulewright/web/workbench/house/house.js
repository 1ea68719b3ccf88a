// CodeMirror's text box has no name of its own, and it is made some time after the page.
function nameEditor(id, name) {
  const box = getHtmlElement(id)?.querySelector(".cm-content");
  if (box) box.setAttribute("aria-label", name);
  else if (mounted_app.elements[id]) setTimeout(nameEditor, 50, id, name);
}

addEventListener("beforeunload", (event) => {
  if (document.querySelector(".rw-unsaved")) event.preventDefault();
});

// The page's links to its own parts need it to have an address, which `srcdoc` would not give.
function showHandbook(html) {
  const before = document.querySelector(".rw-handbook").contentWindow.location;
  const page = URL.createObjectURL(new Blob([html], { type: "text/html" }));
  URL.revokeObjectURL(before.href.split("#")[0]);
  before.replace(page + before.hash);
}

function printHandbook() {
  document.querySelector(".rw-handbook").contentWindow.print();
}

// The handbook stands in a frame, where its own styles hold.
const { showHandbook, printHandbook } = (() => {
  const frame = () => document.querySelector(".rw-handbook");
  let loaded = Promise.resolve(), restore = () => {};

  // A frame prints as one cut-off page. So while the browser prints, the book takes the page's place.
  addEventListener("beforeprint", () => {
    if (frame().classList.contains("hidden")) return;
    restore();
    const book = frame().contentDocument, title = document.title;
    const sheets = [...document.styleSheets].filter((sheet) => !sheet.disabled);
    const own = [...document.body.children].filter((element) => !element.hidden);
    const copies = [...book.head.querySelectorAll("style"), ...book.body.children].map((node) => node.cloneNode(true));
    const swap = (isBook) => {
      for (const sheet of sheets) sheet.disabled = isBook;
      for (const element of own) element.hidden = isBook;
      document.title = isBook ? book.title : title;
    };
    swap(true);
    document.body.append(...copies);
    restore = () => {
      for (const copy of copies) copy.remove();
      swap(false);
      restore = () => {};
    };
  });
  addEventListener("afterprint", () => restore());

  return {
    // The book's links to its own parts need it to have an address, which `srcdoc` would not give.
    showHandbook(html) {
      const shown = frame().contentWindow, before = shown.location.href, top = shown.scrollY;
      const page = URL.createObjectURL(new Blob([html], { type: "text/html" }));
      loaded = new Promise((done) => frame().addEventListener("load", done, { once: true }));
      loaded.then(() => frame().contentWindow.scrollTo({ top, behavior: "instant" }));
      URL.revokeObjectURL(before.split("#")[0]);
      shown.location.replace(page);
    },
    printHandbook: () => void loaded.then(() => print()),
  };
})();

// A command or an edit draws a card afresh. The keyboard then goes back to the control of the same name.
(() => {
  const name = (element) => element.dataset.place ?? element.getAttribute("aria-label") ?? element.textContent;
  let last = null;
  addEventListener("focusin", ({ target }) => {
    if (target.closest(".q-dialog, .q-menu")) return;
    const region = target.closest("section");
    last = region && { target, region: name(region), control: name(target) };
  });
  new MutationObserver(() => {
    if (!last || last.target.isConnected || document.activeElement !== document.body) return;
    const region = [...document.querySelectorAll("section")].find((one) => name(one) === last.region);
    const controls = [...(region?.querySelectorAll("button, input, summary, [tabindex='0']") ?? [])];
    controls.find((one) => name(one) === last.control)?.focus({ preventScroll: true });
  }).observe(document.documentElement, { childList: true, subtree: true });
})();

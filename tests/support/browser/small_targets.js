// What is too small for a finger, by WCAG's least size.
[...document.querySelectorAll("button, summary, nav a")]
  .filter((one) => one.checkVisibility())
  .filter((one) => { const { width, height } = one.getBoundingClientRect(); return Math.min(width, height) < 24 })
  .map((one) => one.ariaLabel ?? one.textContent)

// Each piece of text with too little contrast, as WCAG measures it.
() => {
  const pen = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  function brightness(colours) {
    for (const colour of ["white", ...colours]) { pen.fillStyle = colour; pen.fillRect(0, 0, 1, 1) }
    const [r, g, b] = [...pen.getImageData(0, 0, 1, 1).data]
      .map((n) => n / 255).map((n) => n <= 0.04045 ? n / 12.92 : ((n + 0.055) / 1.055) ** 2.4);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  }
  const behind = (one) => one ? [...behind(one.parentElement), getComputedStyle(one).backgroundColor] : [];
  return [...document.querySelectorAll("body *:not(svg *, [disabled] *, .disabled *)")]
    .filter((one) => one.checkVisibility({ opacityProperty: true }) && [...one.childNodes].some((node) => node.nodeType === 3 && node.data.trim()))
    .filter((one) => {
      const ratio = brightness([...behind(one), getComputedStyle(one).color]) / brightness(behind(one));
      return Math.max(ratio, 1 / ratio) < 4.5;
    })
    .map((one) => one.textContent);
}

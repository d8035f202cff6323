// Does what the style sheet cannot, so that nothing is cut off.
{
  // The rows' names stay in view, side by side, while a table scrolls. If they would cover
  // most of the figures, the outer names scroll away.
  const pinNames = table => {
    const widths = [...table.querySelectorAll("thead .stub")].map(stub => stub.offsetWidth);
    const total = widths.reduce((sum, width) => sum + width, 0);
    let left = Math.min(0, 0.6 * table.parentElement.clientWidth - total);
    widths.forEach((width, k) => {
      table.style.setProperty(`--left${k}`, `${left}px`);
      left += width;
    });
  };
  const resized = new ResizeObserver(boxes => boxes.forEach(box => pinNames(box.target.querySelector("table"))));
  document.querySelectorAll(".table .scroll").forEach(box => resized.observe(box));

  // What is folded away is printed too.
  let folded = [];
  addEventListener("beforeprint", () => {
    folded = document.querySelectorAll("details:not([open])");
    folded.forEach(details => details.open = true);
  });
  addEventListener("afterprint", () => folded.forEach(details => details.open = false));
}

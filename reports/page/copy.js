// Adds the buttons that copy a table or a plot, and those that save a plot as SVG and PNG.
{
  const addButton = (bar, label, action, doneLabel = label) => {
    const button = Object.assign(document.createElement("button"), {type: "button", textContent: label});
    button.addEventListener("click", async () => {
      try {
        await action();
        button.textContent = doneLabel;
      } catch {
        button.textContent = "The browser refused";
      }
      setTimeout(() => button.textContent = label, 2000);
    });
    bar.append(button);
  };
  const save = (fileName, address) => Object.assign(document.createElement("a"), {download: fileName, href: address}).click();
  const copy = contents => navigator.clipboard.write([new ClipboardItem(contents)]);
  const textOf = link => new TextDecoder().decode(Uint8Array.from(atob(link.href.split(",")[1]), c => c.charCodeAt(0)));

  // A word processor takes the table with its caption and notes, and anything else takes text.
  const copyTable = figure => {
    const whole = figure.cloneNode(true);
    if (whole.querySelector(".whole-table")) whole.querySelector(".parts").remove();
    return copy({
      "text/html": new Blob([whole.innerHTML], {type: "text/html"}),
      "text/plain": new Blob([figure.innerText], {type: "text/plain"}),
    });
  };

  const drawPNG = async address => {
    const scale = 3;
    const image = Object.assign(new Image(), {src: address});
    await image.decode();
    const canvas = Object.assign(document.createElement("canvas"), {width: scale * image.width, height: scale * image.height});
    canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
    return new Promise(resolve => canvas.toBlob(resolve));
  };

  for (const bar of document.querySelectorAll(".downloads")) {
    const figure = bar.previousElementSibling;
    const plot = figure.querySelector("img");
    const latex = bar.querySelector('[download$=".tex"]');
    if (plot) {
      addButton(bar, "SVG", () => save(bar.dataset.name + ".svg", plot.src));
      addButton(bar, "PNG", async () => save(bar.dataset.name + ".png", URL.createObjectURL(await drawPNG(plot.src))));
      addButton(bar, "Copy", () => copy({"image/png": drawPNG(plot.src)}), "Copied");
    } else {
      addButton(bar, "Copy", () => copyTable(figure), "Copied");
    }
    if (latex) addButton(bar, "Copy LaTeX", () => navigator.clipboard.writeText(textOf(latex)), "Copied");
  }
}

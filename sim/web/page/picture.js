// A past match as a PNG: the table's own drawing of all of it, over its result.

import { html } from "../../../lib/phones/page/dom.js";
import { mountTable } from "../../../lib/phones/page/table.js";

const WIDTH = 1600, CAPTION = 150, MARGIN = 40, PATIENCE_MS = 10_000, SETTLING_MS = 100;
const NIGHT = "#0b111e", INK = "#ecf1f8", FAINT = "#a3b2c8";

export async function pictureOf(link, title, line) {
  const place = html("div", { style: "position: fixed; left: -200vw; translate: -100%; width: 1600px; height: 1000px", inert: "" });
  document.body.append(place);
  const table = mountTable(place, link);
  try {
    if ((await link.get("/scene")).card) await showBothSides(place.shadowRoot);
    return await captioned(await imageOf(await drawingIn(place.shadowRoot)), title, line);
  } finally {
    table.unmount();
    place.remove();
  }
}

async function showBothSides(root) {
  await drawingIn(root);
  root.querySelector(".zoom")?.click();
}

/** Wait until the table shows the whole match, and return its SVG at rest. */
async function drawingIn(root) {
  for (let waited = 0, wasWhole = false; waited < PATIENCE_MS; waited += SETTLING_MS) {
    await new Promise(resolve => setTimeout(resolve, SETTLING_MS));
    const drawing = root.querySelector("svg.picture");
    for (const animation of root.getAnimations()) animation.cancel();
    if (wasWhole && drawing) return drawing;
    wasWhole = Boolean(root.querySelector(".rewind"));
  }
  throw new Error("Nobody noted where its pieces were.");
}

/** An image takes no style from outside itself, so each part is given its own. */
async function imageOf(drawing) {
  const copy = drawing.cloneNode(true), parts = [...drawing.querySelectorAll("*")];
  const drawn = /^(fill|stroke|font|opacity|color$|transform|translate|rotate|scale|text-anchor|dominant|paint|vector|display|visibility|letter|r$)/;
  copy.querySelectorAll("*").forEach((part, at) => {
    const style = getComputedStyle(parts[at]), names = [...style].filter(name => drawn.test(name) && style.getPropertyValue(name) !== "none" || name === "fill");
    part.style.cssText = names.map(name => `${name}: ${style.getPropertyValue(name)}`).join(";");
  });
  const { width, height } = drawing.getBoundingClientRect();
  for (const [name, value] of Object.entries({ width, height })) copy.setAttribute(name, value);
  const image = new Image();
  image.src = "data:image/svg+xml," + encodeURIComponent(new XMLSerializer().serializeToString(copy));
  await image.decode();
  return image;
}

function captioned(image, title, line) {
  const wide = WIDTH - 2 * MARGIN, high = Math.round(wide * image.height / image.width);
  const canvas = html("canvas", { width: WIDTH, height: high + CAPTION + MARGIN }), pen = canvas.getContext("2d");
  const write = (text, y, font, fillStyle) => Object.assign(pen, { font: font + " system-ui, sans-serif", fillStyle }).fillText(text, MARGIN, y, wide);
  Object.assign(pen, { fillStyle: NIGHT }).fillRect(0, 0, canvas.width, canvas.height);
  write("Tallyho · " + title, 56, "28px", FAINT);
  write(line, 116, "bold 48px", INK);
  pen.drawImage(image, MARGIN, CAPTION, wide, high);
  return new Promise(resolve => canvas.toBlob(resolve));
}

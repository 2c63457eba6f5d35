// Saving and printing. A messenger's built-in browser, or a sandbox, may ignore both in silence.

import { hint } from "./notice.js";

const TYPES = { csv: "text/csv", svg: "image/svg+xml" };
const PRINT_DELAY = 1500; // Milliseconds in which a browser that prints has begun to.

/** The text of a PNG is its picture in SVG. */
export async function save(name, text) {
  const kind = name.split(".").pop();
  const file = kind === "png" ? await painted(text) : new Blob([text], { type: TYPES[kind] ?? "text/plain" });
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(URL.revokeObjectURL, 60_000, href);
  offerCopy(kind === "png" ? "" : text);
}

async function painted(svg) {
  const image = Object.assign(new Image(), { src: `data:${TYPES.svg},${encodeURIComponent(svg)}` });
  await image.decode();
  const canvas = Object.assign(document.createElement("canvas"), { width: image.width, height: image.height });
  canvas.getContext("2d").drawImage(image, 0, 0);
  return new Promise((resolve) => canvas.toBlob(resolve));
}

// No browser tells whether a file was saved, so each time the page says what to do if not.
function offerCopy(text) {
  for (const button of document.querySelectorAll("#unsaved button")) {
    Object.assign(button, { hidden: !text }).dataset.copy = text;
  }
  hint("unsaved");
}

export function print() {
  const ignored = setTimeout(hint, PRINT_DELAY, "unprinted");
  addEventListener("beforeprint", () => (clearTimeout(ignored), hint(null)), { once: true });
  window.print();
}

// Some files are links that hold their own contents.
addEventListener("click", (event) => {
  const link = event.composedPath().find((node) => node.matches?.("a[download][href^='data:']"));
  if (link) offerCopy(decodeURIComponent(link.href.slice(link.href.indexOf(",") + 1)));
});

// Keeps the question in the address, and Back working.

let shownPlace;
let timer;

const tool = (link) => new URLSearchParams(link).get("tool");

/** A new `place` gets an entry of its own in the history. */
export function setLink(link, place = shownPlace) {
  clearTimeout(timer);
  const moved = shownPlace !== undefined && place !== shownPlace;
  try {
    if (moved && tool(link) !== tool(location.search)) scrollTo(0, 0);
    if (link !== location.search) history[moved ? "pushState" : "replaceState"](null, "", link);
    shownPlace = place;
  } catch {
    // Safari refuses more than a hundred changes in a short while.
    timer = setTimeout(setLink, 1000, link, place);
  }
}

export function followLink(visit) {
  addEventListener("popstate", () => {
    clearTimeout(timer);
    visit(location.search);
  });
}

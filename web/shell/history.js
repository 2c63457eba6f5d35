// Keeps the question in the address, and Back working.

import { embedded, scrollToTop } from "./frame.js";

const SETTLING = 500; // Milliseconds in which Bokeh may still be laying out a view.

let shownPlace;
let timer;
let scrollWanted;

export const toolOf = (link) => new URLSearchParams(link).get("tool");

/** A new `place` gets an entry of its own in the history. `scrolled` is where the old one was left. */
export function setLink(link, place = shownPlace, scrolled = scrollY) {
  clearTimeout(timer);
  const moved = shownPlace !== undefined && place !== shownPlace;
  try {
    if (moved && toolOf(link) !== toolOf(location.search)) scrollToTop();
    // A frame shares the article's history, and Back belongs to the article.
    if (moved && !embedded && link !== location.search) {
      history.replaceState({ scrolled }, "");
      history.pushState(null, "", link);
    } else if (link !== location.search) {
      history.replaceState(null, "", link);
    }
    shownPlace = place;
  } catch {
    // Safari refuses more than a hundred changes in a short while.
    timer = setTimeout(setLink, 1000, link, place, scrolled);
  }
  if (scrollWanted) scrollBack(scrollWanted, performance.now() + SETTLING);
  scrollWanted = null;
}

export function followLink(visit) {
  addEventListener("popstate", ({ state }) => {
    clearTimeout(timer);
    scrollWanted = state?.scrolled;
    visit(location.search);
  });
}

// The browser has tried this already, but on the view that was being left, which may be shorter.
function scrollBack(top, until) {
  scrollTo(0, top);
  if (performance.now() < until) requestAnimationFrame(() => scrollBack(top, until));
}

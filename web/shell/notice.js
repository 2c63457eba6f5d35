// The one line that says what the page is waiting for, or why it has stopped; and passing hints.

const PATIENCE = 30_000; // Milliseconds with no progress. The page then says so, and waits on.
const HINT_TIME = 15_000;

const [notice, hints] = ["notice", "hints"].map((id) => document.getElementById(id));
let stall, hintTimer;

/** Shows the part of the notice with this id, or none. A wait that lasts is called a stall. */
export function notify(id, loaded = 0, total = 1) {
  showPart(notice, id);
  notice.querySelector("#downloading progress").value = loaded / total;
  notice.querySelector("#megabytes").textContent = Math.round(loaded / 1e6);
  clearTimeout(stall);
  if (id === "downloading" || id === "starting") stall = setTimeout(notify, PATIENCE, "stalled");
}

/** Puts the notice where an answer would be; without such a place, it floats. */
export function placeNotice(place) {
  if (place) place.replaceChildren(notice);
  else document.querySelector("main").after(notice);
}

/** Shows the hint with this id for a while, or none. */
export function hint(id) {
  showPart(hints, id);
  clearTimeout(hintTimer);
  if (id) hintTimer = setTimeout(hint, HINT_TIME, null);
}

function showPart(box, id) {
  box.hidden = !id;
  for (const part of box.children) part.hidden = part.id !== id;
}

// A frame may be taller than the screen, so there a floating box goes by the last tap.
addEventListener("pointerdown", ({ clientY, target }) => {
  if (target.closest("#notice, #hints")) return;
  hint(null);
  for (const box of [notice, hints]) box.style.setProperty("--tapped", `${clientY}px`);
});

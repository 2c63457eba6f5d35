// Inside a frame: the height and the scrolling that embed.js asks for, and sharing the device with
// the article's other frames.

export const embedded = window !== parent;

const MOST_RUNNING = 2; // Frames with a Python, which takes some 300 MB.
const TURN_CHECK = 100; // Milliseconds.

let host;

const tellHost = (message) => host && parent.postMessage(message, host);

export function answerHost() {
  const report = () => {
    tellHost({ cardprob: "height", height: Math.ceil(document.body.getBoundingClientRect().height) });
  };
  const observer = new ResizeObserver(report);
  addEventListener("message", ({ source, origin, data }) => {
    if (source !== parent || data?.cardprob !== "hello") return;
    host = origin === "null" ? "*" : origin; // A page on disk has no origin to address.
    observer.observe(document.body);
    report();
  });
  // This tells nothing, so it may go to any origin. The reply shows where to send the rest.
  if (embedded) parent.postMessage({ cardprob: "listening" }, "*");
}

/** A frame as tall as its content does not scroll; the article around it does. */
export function scrollToTop() {
  scrollTo(0, 0);
  tellHost({ cardprob: "top" });
}

/**
 * Returns a function to call whenever this frame is used. `giveWay` is called once enough other
 * frames have been used since.
 */
export function shareMemory(giveWay) {
  if (!embedded) return () => {};
  const name = Math.random();
  let usedSince;
  addEventListener("cardprob:used", ({ detail: other }) => {
    if (usedSince?.add(other).size >= MOST_RUNNING) giveWay();
  });
  return () => {
    usedSince = new Set();
    for (const other of neighbours()) other.dispatchEvent(new CustomEvent("cardprob:used", { detail: name }));
  };
}

/** Frames that start by themselves do so one by one, so that each has its answer before it gives way. */
export async function inTurn(start) {
  while (neighbours().some((other) => other.cardprobStarting)) {
    await new Promise((resume) => setTimeout(resume, TURN_CHECK));
  }
  window.cardprobStarting = true;
  await start();
  window.cardprobStarting = false;
}

/**
 * The article's other frames of our origin. They can always reach each other, whereas a browser
 * that denies a frame its storage also denies it channels and locks.
 */
function neighbours() {
  return [...framesIn(top)].filter((other) => {
    try {
      return other !== window && other.origin === origin;
    } catch {
      return false; // It belongs to another origin.
    }
  });
}

function* framesIn(outer) {
  for (let n = 0; n < outer.length; n++) yield* [outer[n], ...framesIn(outer[n])];
}

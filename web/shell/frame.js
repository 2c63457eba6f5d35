// Inside a frame: the height and the scrolling that embed.js asks for, and sharing the device with
// the article's other frames.

export const embedded = window !== parent;

const MOST_RUNNING = 2; // Frames with a Python, which takes some 300 MB.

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
  const channel = new BroadcastChannel("cardprob frames");
  const [name, usedSince] = [Math.random(), new Set()];
  let used = Infinity;
  channel.onmessage = ({ data: other }) => {
    if (other.used > used) usedSince.add(other.name);
    if (usedSince.size >= MOST_RUNNING) giveWay();
  };
  return () => {
    used = Date.now() + name; // The fraction breaks a tie.
    usedSince.clear();
    channel.postMessage({ name, used });
  };
}

/** Frames that start by themselves do so one by one, so that each has its answer before it gives way. */
export async function inTurn(start) {
  try {
    await navigator.locks.request("cardprob start", start);
  } catch {
    start(); // There are no locks on plain http, or where storage is denied.
  }
}

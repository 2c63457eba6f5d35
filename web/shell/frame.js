// Inside a frame: tells the page around us our height, once embed.js there has asked for it.

export function answerHost() {
  let host;
  const report = () => {
    const height = Math.ceil(document.body.getBoundingClientRect().height);
    parent.postMessage({ cardprob: "height", height }, host);
  };
  const observer = new ResizeObserver(report);
  addEventListener("message", ({ source, origin, data }) => {
    if (source !== parent || data?.cardprob !== "hello") return;
    host = origin === "null" ? "*" : origin; // A page on disk has no origin to address.
    observer.observe(document.body);
    report();
  });
  // This tells nothing, so it may go to any origin. The reply shows where to send the rest.
  if (window !== parent) parent.postMessage({ cardprob: "listening" }, "*");
}

// <script src="…/embed.js?hand=AKQ.AKQ.AQ7.AQ7"></script> puts that view here, at its own height.
(() => {
  const script = document.currentScript;
  const page = new URL("./", script.src);
  page.search = new URL(script.src).search;

  const frame = document.createElement("iframe");
  frame.loading = "lazy";
  frame.allow = "clipboard-write";
  frame.title = script.title || "cardprob";
  frame.style.cssText = "display: block; width: 100%; height: 640px; border: 0; border-radius: 14px";
  frame.src = page;

  addEventListener("message", ({ source, origin, data }) => {
    if (source !== frame.contentWindow || origin !== page.origin) return;
    if (data?.cardprob === "listening") source.postMessage({ cardprob: "hello" }, origin);
    if (data?.cardprob === "height") frame.style.height = `${Number(data.height)}px`;
    if (data?.cardprob === "top" && frame.getBoundingClientRect().top < 0) frame.scrollIntoView();
  });
  script.after(frame);
})();

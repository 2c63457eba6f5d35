// Registers the service worker, and says what it has got: this build, or a whole new one.

const element = (id) => document.getElementById(id);

const SCRIPT = new URL("../sw.js", import.meta.url).href;
const RECHECK = 5000; // Milliseconds. Nothing tells a page that its caches have been cleared.

let begun = false;

// A frame cannot be installed, and need not fetch the manifest.
if (window === parent) {
  const href = new URL("../manifest.json", import.meta.url);
  document.head.append(Object.assign(document.createElement("link"), { rel: "manifest", href }));
}
addEventListener("beforeinstallprompt", (offer) => {
  offer.preventDefault();
  element("install").hidden = false;
  element("install").onclick = () => {
    element("install").hidden = true;
    offer.prompt();
  };
});

/** To be called once the packs are here, so that the worker finds them in the browser's cache. */
export async function keepForOffline() {
  if (begun) return;
  begun = true;
  try {
    const workers = navigator.serviceWorker;
    const ours = (worker) => worker?.scriptURL === SCRIPT;
    // A folder has one service worker, and we must not displace the club's own.
    const found = await workers.getRegistration(SCRIPT);
    if (found?.scope === new URL(".", SCRIPT).href && found.active && !ours(found.active)) return showKept(false);
    // The files of the build in this tab go when another takes over. The address holds the question.
    if (ours(workers.controller)) workers.addEventListener("controllerchange", () => location.reload());
    const registration = await workers.register(SCRIPT);
    const watch = () => {
      registration.installing?.addEventListener("statechange", () => show(registration));
      show(registration);
    };
    registration.addEventListener("updatefound", watch);
    watch();
    followFiles(registration);
    registration.update().catch(() => {}); // Offline, there is nothing to find.
  } catch {
    showKept(false);
  }
}

/** Lost files are fetched again once, and again whenever the connection returns. */
function followFiles(registration) {
  let wasWhole = false;
  const ask = (what) => registration.active?.postMessage(what);
  navigator.serviceWorker.onmessage = ({ data, source }) => {
    if (source.scriptURL !== SCRIPT) return;
    showKept(data.whole);
    if (wasWhole && !data.whole) ask("mend");
    wasWhole = data.whole;
  };
  addEventListener("online", () => ask("mend"));
  setInterval(() => document.hidden || (registration.active ? ask("check") : show(registration)), RECHECK);
}

function showKept(whole) {
  element("offline-ready").hidden = !whole;
  element("offline-refused").hidden = whole;
}

function show({ active, waiting, installing }) {
  if (active) active.postMessage("mend");
  else if (!waiting && !installing) showKept(false);
  element("update").hidden = !(active && waiting);
  element("update").querySelector("button").onclick = () => {
    navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
    waiting.postMessage("take over");
  };
}

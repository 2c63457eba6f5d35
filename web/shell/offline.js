// Registers the service worker, and says how safely this build is kept. New ones are left to reload.js.

const element = (id) => document.getElementById(id);

const SCRIPT = new URL("../sw.js", import.meta.url).href;
const RECHECK = 5000; // Milliseconds. Nothing tells a page that its caches have been cleared.

let begun = false;
let askedToPersist = false;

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

/** To be called at each finished answer, which it would otherwise delay. The packs are in the browser's cache by then. */
export async function keepForOffline() {
  askToPersist();
  if (begun) return;
  begun = true;
  try {
    const workers = navigator.serviceWorker;
    // A folder has one service worker, and we must not displace the club's own.
    const { scope, active } = (await workers.getRegistration(SCRIPT)) ?? {};
    if (scope === new URL(".", SCRIPT).href && active && active.scriptURL !== SCRIPT) return showKept(false);
    const registration = await workers.register(SCRIPT);
    const watch = () => {
      registration.installing?.addEventListener("statechange", () => show(registration));
      show(registration);
    };
    registration.addEventListener("updatefound", watch);
    watch();
    followFiles(registration);
  } catch {
    showKept(false);
  }
}

/**
 * Asks the browser not to clear the site's storage by itself. Firefox passes the question on to
 * the player, so it is not put to one who has touched nothing.
 */
async function askToPersist() {
  if (askedToPersist) return;
  askedToPersist = navigator.userActivation?.hasBeenActive;
  try {
    const { storage } = navigator;
    element("offline-for-now").hidden = await (askedToPersist ? storage.persist() : storage.persisted());
  } catch {
    // On plain http, or where storage is denied, nothing is promised.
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
}

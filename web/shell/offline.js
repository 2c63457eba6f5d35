// Registers the service worker, and says what it has got: this build, or a whole new one.

const element = (id) => document.getElementById(id);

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
    // The files of the build in this tab go when another takes over. The address holds the question.
    if (workers.controller) workers.addEventListener("controllerchange", () => location.reload());
    const registration = await workers.register(new URL("../sw.js", import.meta.url));
    const watch = () => {
      registration.installing?.addEventListener("statechange", () => show(registration));
      show(registration);
    };
    registration.addEventListener("updatefound", watch);
    watch();
    registration.update().catch(() => {}); // Offline, there is nothing to find.
  } catch {
    element("offline-refused").hidden = false;
  }
}

function show({ active, waiting, installing }) {
  element("offline-ready").hidden = !active;
  element("offline-refused").hidden = Boolean(active || waiting || installing);
  element("update").hidden = !(active && waiting);
  element("update").querySelector("button").onclick = () => {
    navigator.serviceWorker.addEventListener("controllerchange", () => location.reload());
    waiting.postMessage("take over");
  };
}

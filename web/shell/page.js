// The main thread: shows the preview, then the document that Python keeps in the app worker.

import { followLink, setLink } from "./history.js";
import { answerHost } from "./frame.js";
import { followTheme } from "./theme.js";
import { notify } from "./notice.js";
import { keepForOffline } from "./offline.js";
import { SCRIPTS } from "./packs.js";
import { Preview } from "./preview.js";
import { followStorage, store, stored } from "./storage.js";

const page = document.documentElement;
const opened = { query: location.search, language: page.lang };
const asked = new URLSearchParams(location.search);
const palette = followTheme(asked, (palette) => worker && send({ palette }));

let preview = new Preview(asked, (name, value) => send({ act: [name, value] }));
let worker, scripts, bokehDocument;
let patching = false;
let sent = 0;

function start() {
  if (worker) return;
  page.dataset.state = "loading";
  notify("downloading");
  scripts = Promise.all(SCRIPTS.map(loadScript));
  scripts.catch((error) => fail(error, "no-download"));
  try {
    worker = new Worker(new URL("app-worker.js", import.meta.url), { type: "module" });
  } catch (error) {
    return fail(error, "unsupported");
  }
  // Drawing takes a while, and updates must wait their turn.
  let handled = Promise.resolve();
  worker.onmessage = ({ data }) => {
    const [[kind, content]] = Object.entries(JSON.parse(data));
    handled = handled.then(() => worker.failed || handlers[kind](content)).catch(fail);
  };
  worker.onerror = (event) => fail(event, event.message ? "stopped" : "no-download");
  const site = new URL("..", import.meta.url);
  const device = {
    cores: navigator.hardwareConcurrency,
    gigabytes: navigator.deviceMemory,
    touch: matchMedia("(pointer: coarse)").matches,
  };
  worker.postMessage(JSON.stringify({ ...opened, site, device, palette: palette(), stored: stored() }));
}

function loadScript(name) {
  return new Promise((onload, onerror) => {
    const src = new URL(name, import.meta.url);
    // Not async: they download together, and run in order.
    const script = Object.assign(document.createElement("script"), { src, async: false });
    document.head.append(Object.assign(script, { onload, onerror }));
  });
}

function send(message) {
  start();
  if (!worker || worker.failed) return;
  if (!preview) page.dataset.state = "working";
  worker.postMessage(JSON.stringify({ ...message, number: ++sent }));
}

function fail(error, reason = "stopped") {
  if (worker?.failed) return;
  console.error(error);
  if (worker) Object.assign(worker, { failed: true }).terminate();
  page.dataset.state = "error";
  document.getElementById("app").inert = true;
  notify(reason);
}

async function draw({ doc, root }) {
  // The chart's canvas would keep whichever font it found when first drawn.
  const fonts = ["Я", "A", "♠"].map((text) => document.fonts.load("1em Inter", text).catch(() => {}));
  await Promise.all([scripts, ...fonts]);
  const views = await Bokeh.embed.embed_item({ doc, root_id: root }, "app");
  // Panel fills our components later still, when it has imported their modules.
  const empty = (view) => view.model.esm && !view.container.hasChildNodes();
  while ([...views.all_views()].some(empty)) await new Promise((go) => setTimeout(go, 10));
  bokehDocument = views.roots[0].model.document;
  bokehDocument.on_change((event) => {
    if (!patching) send({ patch: bokehDocument.create_json_patch([event]) });
  });
  followStorage((text) => send({ stored: text }));
  notify(null);
  keepForOffline();
}

function update({ patch, answered, state, link, place, language, title, download, store: text }) {
  patching = true;
  try {
    bokehDocument.apply_json_patch(patch);
  } finally {
    patching = false;
  }
  if (text) store(text);
  if (download) save(...download);
  if (answered < sent) return;
  delete page.dataset.stale;
  // The example's exact answer is not swapped for a rougher one while it is being counted again.
  if (preview && !(preview.answered && state === "working")) {
    preview.handOver(document.getElementById("app"));
    preview = null;
  }
  page.dataset.state = state;
  page.lang = language;
  document.title = title;
  setLink(link, place);
}

function save(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/csv" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(URL.revokeObjectURL, 60_000, href);
}

const handlers = {
  loading: ({ loaded, total }) => notify(loaded < total ? "downloading" : "starting", loaded, total),
  failed: ({ error, reason }) => fail(error, reason),
  draw,
  update,
};

document.addEventListener("cardprob:edit", () => (page.dataset.stale = ""));
followLink((query) => {
  if (preview || worker.failed) return location.reload();
  page.dataset.stale = "";
  send({ visit: query });
});
answerHost();
// An article may hold many frames, and its reader may want none of them.
if ((asked.get("start") ?? (window === parent ? "now" : "tap")) === "tap") {
  page.dataset.state = "idle";
  notify(preview.answered ? null : "idle");
  document.querySelector("#idle button").onclick = start;
} else {
  start();
}

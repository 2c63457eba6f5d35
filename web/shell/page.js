// The main thread: shows the preview, then the document that Python keeps in the app worker.

import { followLink, setLink } from "./history.js";
import { answerHost } from "./frame.js";
import { followTheme } from "./theme.js";
import { LivePage, loadScripts } from "./live.js";
import { notify } from "./notice.js";
import { keepForOffline } from "./offline.js";
import { Preview } from "./preview.js";
import { followStorage, store, stored } from "./storage.js";

const page = document.documentElement;
const embedded = window !== parent;
const opened = { query: location.search, language: page.lang };
const asked = new URLSearchParams(location.search);
const palette = followTheme(asked, (palette) => worker && send({ palette }));

let preview = new Preview(asked, (name, value) => send({ act: [name, value] }));
let worker, live;
let sent = 0;

function start() {
  if (worker) return;
  page.dataset.state = "loading";
  notify("downloading");
  try {
    worker = new Worker(new URL("app-worker.js", import.meta.url), { type: "module" });
  } catch (error) {
    return fail(error, "unsupported");
  }
  // Drawing takes a while, and updates must wait their turn.
  let handled = Promise.resolve();
  worker.onmessage = ({ data }) => {
    // Not sooner: the worker cannot load while this thread is running Bokeh's scripts.
    live ??= new LivePage((patch) => send({ patch }));
    loadScripts().catch((error) => fail(error, "no-download"));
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
  worker.postMessage(JSON.stringify({ ...opened, site, device, embedded, palette: palette(), stored: stored() }));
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

function update({ patch, answered, state, link, place, language, title, download, store: text }) {
  live.patch(patch);
  notify(null);
  keepForOffline();
  if (text) store(text);
  if (download) save(...download);
  if (answered < sent) return;
  delete page.dataset.stale;
  // The example's exact answer is not swapped for a rougher one while it is being counted again.
  if (preview && !(preview.answered && state === "working")) {
    live.show();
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
  early: (markup) => markup && !sent && preview?.showAnswer(markup),
  draw: (text) => live.draw(text),
  update,
};

document.addEventListener("cardprob:edit", () => (page.dataset.stale = ""));
followLink((query) => {
  if (preview || worker.failed) return location.reload();
  page.dataset.stale = "";
  send({ visit: query });
});
followStorage((text) => worker && send({ stored: text }));
answerHost();
// An article may hold many frames, and its reader may want none of them.
if ((asked.get("start") ?? (embedded ? "tap" : "now")) === "tap") {
  page.dataset.state = "idle";
  notify(preview.answered ? null : "idle");
  document.querySelector("#idle button").onclick = start;
} else {
  start();
}

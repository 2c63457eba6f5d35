// The main thread: shows the preview, then the document that Python keeps in the app worker.

import { listen } from "./block.js";
import { print, save } from "./export.js";
import { lacksMemory } from "./failures.js";
import { answerHost, embedded, inTurn, shareMemory } from "./frame.js";
import { followLink, setLink } from "./history.js";
import { LivePage, loadScripts } from "./live.js";
import { hint, notify } from "./notice.js";
import { keepForOffline } from "./offline.js";
import { Preview } from "./preview.js";
import { followReloads, holdsOwnText, noteLink, otherTabs, resumed } from "./resume.js";
import { followStorage, store, stored } from "./storage.js";
import { followTheme } from "./theme.js";
import { Workers } from "./workers.js";

const page = document.documentElement;
const app = document.getElementById("app");
const asked = new URLSearchParams(location.search);
const palette = followTheme(asked, (palette) => tell({ palette }));
const markUsed = shareMemory(pause);

let opened = { query: location.search, language: page.lang };
let preview = new Preview(asked, (name, value) => send({ act: [name, value] }));
let workers, live;
let sent = 0;
let toldUnstored = false;
let isStored = true;
let settled = () => {};

function start() {
  if (workers) return;
  page.dataset.state = "loading";
  notify("downloading");
  markUsed();
  try {
    workers = new Workers();
  } catch (error) {
    return fail(error, "forbidden");
  }
  follow(workers);
  const site = new URL("..", import.meta.url);
  const device = {
    cores: navigator.hardwareConcurrency,
    gigabytes: navigator.deviceMemory,
    touch: matchMedia("(pointer: coarse)").matches,
  };
  const kept = { stored: stored(), tabs: otherTabs() };
  workers.tell({ ...opened, ...kept, site, device, embedded, palette: palette() });
}

function follow(source) {
  const current = () => source === workers && !source.failed;
  // Drawing takes a while, and updates must wait their turn.
  let handled = Promise.resolve();
  const receive = (text) => {
    if (!live) {
      // Not sooner: the worker cannot load while this thread is running Bokeh's scripts.
      live = new LivePage((patch) => send({ patch }));
      loadScripts().catch((error) => fail(error, "no-download"));
    }
    const [[kind, content]] = Object.entries(JSON.parse(text));
    handled = handled.then(() => current() && handlers[kind](content)).catch((error) => current() && fail(error));
  };
  source.listen(receive, (event) => (event.message ? fail(event.message) : fail(event, "no-download")));
}

/** What the player has done. */
function send(message) {
  start();
  markUsed();
  tell(message);
}

function tell(message) {
  if (!workers || workers.failed) return;
  if (!preview) page.dataset.state = "working";
  workers.tell({ ...message, number: ++sent });
}

/** Gives up Python's memory. The answer stays in view, and the address holds its question. */
function pause() {
  if (!workers || workers.failed || holdsOwnText()) return;
  workers.terminate();
  if (preview) live?.remove();
  else live.freeze();
  [workers, live, sent] = [null, null, 0];
  opened = { query: location.search, language: page.lang };
  page.dataset.state = "idle";
  notify(preview ? "idle" : "paused");
  settled();
}

function fail(error, reason = "stopped") {
  // What a site forbids also fails in other ways, which may be heard of first.
  if (workers?.failed && reason !== "forbidden") return;
  console.error(error);
  if (workers) Object.assign(workers, { failed: true }).terminate();
  page.dataset.state = "error";
  app.inert = true;
  notify(lacksMemory(error) ? "no-memory" : reason);
  settled();
}

/** A refusal is told once for hands and settings, but always for what may have come from a file. */
function remember(text, before) {
  const whole = store(text, before);
  if (whole && whole !== text) tell({ stored: whole });
  else if (Boolean(whole) !== isStored) tell({ storing: Boolean(whole) });
  isStored = Boolean(whole);
  if (whole || (toldUnstored && !holdsOwnText())) return;
  toldUnstored = true;
  hint("unstored");
}

function update({ patch, answered, state, tool, link, place, language, title, download, store: change }) {
  const scrolled = scrollY; // The patch may shorten the page.
  if (change) remember(...change);
  live.patch(patch);
  if (download) save(...download);
  notify(null);
  if (answered < sent) return;
  delete page.dataset.stale;
  // The example's exact answer is not swapped for a rougher one while it is being counted again.
  if (!(preview?.answered && state === "working")) {
    live.show();
    preview?.handOver(app);
    preview = null;
  }
  Object.assign(page.dataset, { state, tool });
  page.lang = language;
  document.title = title;
  setLink(link, place, scrolled);
  noteLink(link);
  if (state === "working") return;
  keepForOffline();
  settled();
}

const handlers = {
  loading: ({ loaded, total }) => notify(loaded < total ? "downloading" : "starting", loaded, total),
  failed: ({ error, reason }) => fail(error, reason),
  early(markup) {
    notify("starting");
    if (markup && !sent) preview?.showAnswer(markup);
  },
  draw: (text) => live.draw(text),
  update,
};

document.addEventListener("cardprob:edit", () => (page.dataset.stale = ""));
document.addEventListener("cardprob:print", print);
document.addEventListener("securitypolicyviolation", (violation) => {
  // Others may be of scripts that the host adds to every page.
  const ours = violation.blockedURI === "blob" || violation.blockedURI.startsWith(new URL(".", import.meta.url));
  const vital = /^(script|worker|child)-src/.test(violation.effectiveDirective);
  if (ours && vital && violation.disposition === "enforce") fail(violation, "forbidden");
});
followLink((query) => {
  if (preview || !workers || workers.failed) return location.reload();
  page.dataset.stale = "";
  send({ visit: query });
});
followStorage((text) => tell({ stored: text }));
listen(document.getElementById("hints"));
answerHost();
followReloads(() => Boolean(workers));
document.querySelector("#idle button").onclick = start;
// A paused page is loaded anew, and then starts without a second tap.
app.onclick = () => workers || preview || document.querySelector("#paused button").click();

page.dataset.state = "idle";
notify(preview.answered ? null : "idle");
// An article may hold many frames, and its reader may want none of them.
if (resumed) {
  start();
} else if ((asked.get("start") ?? (embedded ? "tap" : "now")) !== "tap") {
  if (embedded) inTurn(() => workers || new Promise((resolve) => ((settled = resolve), start())));
  else start();
}
window.cardprobBegun = true;

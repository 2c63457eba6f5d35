// The main thread: draws the document that Python keeps in the app worker, and relays changes.

const page = document.documentElement;
const start = document.getElementById("start");
const dark = matchMedia("(prefers-color-scheme: dark)");
const worker = new Worker(new URL("app-worker.js", import.meta.url), { type: "module" });
// Bokeh's scripts are deferred, and this module is not: Python starts loading meanwhile.
const scripts = new Promise((ready) => {
  if (document.readyState === "complete") ready();
  else addEventListener("load", ready);
});

let bokehDocument;
let patching = false;
let sent = 0;
let linkTimer;

function send(message) {
  page.dataset.state = "working";
  worker.postMessage(JSON.stringify({ ...message, number: ++sent }));
}

function fail(error) {
  console.error(error);
  worker.terminate();
  page.dataset.state = "error";
  document.getElementById("app").hidden = true;
  start.hidden = false;
}

async function draw({ doc, root }) {
  await Promise.all([scripts, ...["Я", "A", "♠"].map((text) => loadFont(text))]);
  const views = await Bokeh.embed.embed_item({ doc, root_id: root }, "app");
  bokehDocument = views.roots[0].model.document;
  bokehDocument.on_change((event) => {
    if (!patching) send({ patch: bokehDocument.create_json_patch([event]) });
  });
  dark.addEventListener("change", () => send({ dark: dark.matches }));
  start.hidden = true;
}

// The chart's canvas would keep whichever font it found when first drawn.
const loadFont = (text) => document.fonts.load("1em Inter", text).catch(() => {});

function update({ patch, answered, state, link, language, title }) {
  patching = true;
  try {
    bokehDocument.apply_json_patch(patch);
  } finally {
    patching = false;
  }
  if (answered < sent) return;
  delete page.dataset.stale;
  page.dataset.state = state;
  page.lang = language;
  document.title = title;
  setLink(link);
}

function setLink(link) {
  clearTimeout(linkTimer);
  if (link === location.search) return;
  try {
    history.replaceState(null, "", link);
  } catch {
    // Safari refuses more than a hundred changes in a short while.
    linkTimer = setTimeout(setLink, 1000, link);
  }
}

const handlers = {
  loaded: (share) => (start.querySelector("progress").value = share),
  failed: fail,
  draw,
  update,
};

// Drawing takes a while, and updates must wait their turn.
let handled = Promise.resolve();
worker.onmessage = ({ data }) => {
  const [[kind, content]] = Object.entries(JSON.parse(data));
  handled = handled.then(() => handlers[kind](content)).catch(fail);
};
worker.onerror = fail;
document.addEventListener("cardprob:edit", () => (page.dataset.stale = ""));
worker.postMessage(JSON.stringify({ query: location.search, language: page.lang, dark: dark.matches }));

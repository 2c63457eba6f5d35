// The live page: the document that Python keeps in the app worker, drawn by Bokeh.

import { SCRIPTS } from "./packs.js";

const SHELF = `cardprob drawing ${new URL("..", import.meta.url)}`;
const FONT_PATIENCE = 3000; // Milliseconds.

const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

let scripts;

/** Resolves once Bokeh and Panel have run. */
export function loadScripts() {
  const load = (name) =>
    new Promise((onload, onerror) => {
      const src = new URL(name, import.meta.url);
      // Not async: they download together, and run in order.
      const script = Object.assign(document.createElement("script"), { src, async: false });
      document.head.append(Object.assign(script, { onload, onerror }));
    });
  return (scripts ??= Promise.all(SCRIPTS.map(load)));
}

/** It is drawn out of sight, empty, and shown once a patch has filled it. */
export class LivePage {
  #changed;
  #drawing;
  #patching = false;

  /** `changed` gets a patch for each thing that the player does. */
  constructor(changed) {
    this.#changed = changed;
    // The last visit's drawing is begun at once, unless that would hold up Python's first answer.
    if (navigator.hardwareConcurrency <= 2) return;
    keptDrawing().then((text) => (this.#drawing ??= text && new Drawing(text)));
  }

  /** Python's own drawing. Unless it is the one that was begun, it replaces that. */
  async draw(text) {
    if (this.#drawing?.text !== text) {
      this.#drawing?.remove();
      this.#drawing = new Drawing(text);
      keepDrawing(text);
    }
    await this.#drawing.ready;
    this.#drawing.model.on_change(this.#report);
  }

  #report = (event) => {
    if (!this.#patching) this.#changed(this.#drawing.model.create_json_patch([event]));
  };

  patch(patch) {
    this.#patching = true;
    try {
      this.#drawing.model.apply_json_patch(patch);
    } finally {
      this.#patching = false;
    }
  }

  show() {
    this.#drawing.element.classList.remove("unseen");
  }

  /** It can still be read, but its controls have no Python behind them. */
  freeze() {
    this.#drawing.element.inert = true;
    this.#drawing.model.remove_on_change(this.#report);
  }

  remove() {
    this.#drawing?.remove();
  }
}

class Drawing {
  element = Object.assign(document.createElement("div"), { className: "unseen" });
  #views;

  constructor(text) {
    this.text = text;
    document.getElementById("app").append(this.element);
    this.ready = this.#embed();
    this.ready.catch(() => {}); // Nothing waits for a kept drawing until Python sends its own.
  }

  async #embed() {
    // The chart's canvas would keep whichever font it found when first drawn.
    const fonts = Promise.allSettled(["Я", "A", "♠"].map((text) => document.fonts.load("1em Inter", text)));
    await loadScripts();
    await Promise.race([fonts, pause(FONT_PATIENCE)]);
    this.#views = await Bokeh.embed.embed_item(JSON.parse(this.text), this.element);
    this.model = this.#views.roots[0].model.document;
    // Panel fills our components later still, when it has imported their modules.
    const empty = (view) => view.model.esm && !view.container.hasChildNodes();
    while (this.element.isConnected && [...this.#views.all_views()].some(empty)) await pause(10);
  }

  async remove() {
    this.element.remove();
    await this.ready.catch(() => {});
    if (!this.model) return;
    this.#views.clear();
    Bokeh.documents.splice(Bokeh.documents.indexOf(this.model), 1);
    this.model = null;
  }
}

/** A damaged one is never begun: its components would spoil those of Python's own drawing too. */
async function keptDrawing() {
  try {
    const kept = await caches.match(import.meta.url, { cacheName: SHELF });
    const text = await kept?.text();
    return text && kept.headers.get("Sum") === (await checksum(text)) ? text : null;
  } catch {
    return null; // Storage is denied.
  }
}

async function keepDrawing(text) {
  try {
    await caches.delete(SHELF);
    const headers = { Sum: await checksum(text) };
    await (await caches.open(SHELF)).put(import.meta.url, new Response(text, { headers }));
  } catch {
    // The next start is a little slower.
  }
}

async function checksum(text) {
  return new Uint32Array(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text))).join();
}

// The app's worker, and the compute workers that it asks for through runtime/hired.js.
//
// The page starts them all. When Chromium ends a worker that has workers of its own, as at a pause
// or a reload, it sometimes keeps that worker and all its memory.

import { startWorker } from "./spawn.js";

export class Workers {
  #app = startWorker("app-worker.js");
  #hired = new Map();

  /** `receive` gets the app's texts, and `fail` its error events. */
  listen(receive, fail) {
    this.#app.onmessage = ({ data }) => (typeof data === "string" ? receive(data) : this.#obey(data));
    this.#app.onerror = fail;
  }

  tell(message) {
    this.#app.postMessage(JSON.stringify(message));
  }

  terminate() {
    this.#app.onmessage = null; // An order that is on its way must start nothing.
    for (const worker of [this.#app, ...this.#hired.values()]) worker.terminate();
  }

  #obey({ order, number, kit }) {
    if (order === "load") this.#hired.set(number, this.#load(number));
    else if (order === "start") this.#hired.get(number).postMessage(kit, [kit.port]);
    else this.#hired.get(number).terminate();
  }

  #load(number) {
    const worker = startWorker("compute-worker.js");
    const pass = (report) => this.#app.postMessage({ number, report });
    worker.onmessage = ({ data }) => pass(data);
    worker.onerror = (event) => {
      event.preventDefault(); // The pool decides whether it matters.
      pass({ error: event.message });
    };
    return worker;
  }
}

// The compute workers. They are handed pickled parts, and know nothing of cards.

import { lacksMemory } from "./failures.js";

/** What a device can afford. Safari and Firefox do not tell their memory. */
export function allowance({ cores = 2, touch = false, gigabytes = 4 }) {
  if (gigabytes <= (touch ? 4 : 2)) return { workers: 1, smallTable: true };
  const byCores = cores > 2 ? cores - 1 : cores; // One is left to the page, if it can be spared.
  return { workers: Math.min(byCores, touch || gigabytes <= 4 ? 2 : 4), smallTable: false };
}

const PATIENCE = 60_000; // Milliseconds for a worker to load its scripts.
const LITTLE_WORK = 2500; // Milliseconds. With no core to spare, starting a second worker would only delay it.

export class Pool {
  #Worker;
  #cutOff;
  #wanted;
  #kit;
  #workers = [];
  #loaded = false;
  #replacements = 1;
  #workAlone; // Milliseconds that the first worker has yet to work before it gets help.
  #batch = null;
  #failure = null;

  /** `Worker` is as in hired.js. `cutOff` is told if no worker's scripts could be fetched. */
  constructor(Worker, packs, device, cutOff) {
    this.#Worker = Worker;
    this.#cutOff = cutOff;
    const { workers, smallTable } = allowance(device);
    this.#wanted = workers;
    this.#workAlone = device.cores > 2 ? 0 : LITTLE_WORK;
    // The weights may still be on their way, and a promise cannot be sent to a worker.
    this.#kit = Promise.resolve(packs.network).then((network) => ({ packs: { ...packs, network }, smallTable }));
  }

  /** Loads the first worker, but not yet its Python. */
  fetchScripts() {
    if (!this.#loaded) this.#load();
  }

  /** Starts the first worker's Python, before any part needs it. */
  async prepare() {
    this.fetchScripts();
    const kit = await this.#kit;
    for (const worker of this.#workers) {
      if (!worker.started) worker.start(kit);
      worker.started = true;
    }
  }

  /** Resolves to the results, in the order of the parts. One batch runs at a time. */
  run(parts) {
    const tasks = Array.from(parts, (part, index) => {
      const bytes = part.toJs();
      part.destroy();
      return { index, bytes };
    });
    return new Promise((resolve, reject) => {
      if (this.#failure) return reject(this.#failure);
      const size = tasks.length;
      this.#batch = { tasks, size, results: [], missing: size, resolve, reject };
      this.prepare();
      this.#deal();
    });
  }

  cancel() {
    this.#batch?.resolve([]);
    this.#batch = null;
    for (const worker of this.#workers) if (worker.load) worker.give(null);
  }

  #hire() {
    this.#load();
    this.prepare();
  }

  #load() {
    this.#loaded = true;
    const stall = setTimeout(() => this.#lose(worker), PATIENCE);
    const worker = new this.#Worker((report) => {
      clearTimeout(stall);
      if (report.loaded || !this.#workers.includes(worker)) return;
      if ("error" in report) this.#lose(worker, report.error);
      else this.#free(worker, report.results);
    });
    this.#workers.push(worker);
  }

  #free(worker, results) {
    if (worker.load) this.#workAlone -= performance.now() - worker.load.since;
    if (results && worker.load.batch === this.#batch) this.#collect(worker.load.tasks, results);
    Object.assign(worker, { ready: true, load: null });
    this.#deal();
  }

  #deal() {
    const batch = this.#batch;
    for (const [number, worker] of this.#workers.entries()) {
      if (!worker.ready || worker.load || !batch?.tasks.length) continue;
      // Neighbouring parts share proofs, so each worker keeps near a place of his own in the batch.
      const home = (batch.size * number) / Math.max(this.#workers.length - 1, 1);
      batch.tasks.sort((one, other) => Math.abs(one.index - home) - Math.abs(other.index - home));
      // Half of his share at a time: this thread also draws the page, and cannot deal meanwhile.
      const tasks = batch.tasks.splice(0, Math.ceil(batch.tasks.length / this.#workers.length / 2));
      worker.load = { batch, tasks, since: performance.now() };
      worker.give(tasks.map(({ bytes }) => bytes));
    }
  }

  #collect(tasks, results) {
    const batch = this.#batch;
    for (const [place, { index }] of tasks.entries()) batch.results[index] = results[place];
    batch.missing -= tasks.length;
    if (batch.missing) return;
    batch.resolve(batch.results);
    if (this.#workAlone > 0 || batch.size === 1) return;
    // One more after each batch: starting together delays the first answer, and can hang Firefox.
    const starting = this.#workers.some(({ ready }) => !ready);
    if (!starting && this.#workers.length < this.#wanted) this.#hire();
  }

  // If memory ran out, fewer workers may do, so only the last one is replaced, and once.
  // A worker that is lost for no reason did not load.
  #lose(worker, reason) {
    console.warn(reason ?? "A worker did not load.");
    worker.end();
    this.#workers = this.#workers.filter((other) => other !== worker);
    worker.load?.batch.tasks.push(...worker.load.tasks);
    this.#wanted = Math.max(this.#workers.length, 1);
    if (this.#workers.length) return this.#deal();
    if (this.#replacements-- > 0) return this.#hire();
    if (!reason) return this.#cutOff("No worker could be loaded.");
    this.#failure = new Error(reason);
    if (lacksMemory(reason)) this.#failure.name = "MemoryError"; // For runner.py.
    this.#batch?.reject(this.#failure);
  }
}

// The compute workers. They are handed pickled parts, and know nothing of cards.

/** A core is left to the page where there are cores to spare; a worker needs about 200 MB. */
export function workerCount(cores = 2, gigabytes = 4) {
  const byCores = cores > 2 ? cores - 1 : cores;
  const byMemory = gigabytes <= 2 ? 1 : gigabytes <= 4 ? 2 : 4;
  return Math.min(byCores, byMemory);
}

export class Pool {
  #wanted = workerCount(navigator.hardwareConcurrency, navigator.deviceMemory);
  #workers = [];
  #batch = null;
  #failure = null;

  constructor() {
    this.#hire();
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
      this.#batch = { tasks, results: [], missing: tasks.length, resolve, reject };
      this.#deal();
    });
  }

  cancel() {
    this.#batch?.resolve([]);
    this.#batch = null;
    for (const worker of this.#workers) if (worker.task) worker.postMessage(null);
  }

  // One at a time: starting together delays the first answer, and can hang Firefox.
  #hire() {
    const worker = new Worker(new URL("compute-worker.js", import.meta.url), { type: "module" });
    worker.onerror = ({ message }) => this.#lose(worker, message ?? "A worker did not load.");
    worker.onmessage = ({ data: { ready, result, error } }) => {
      if (error) return this.#lose(worker, error);
      if (ready && this.#workers.length < this.#wanted) this.#hire();
      if (result && worker.task.batch === this.#batch) this.#collect(worker.task.index, result);
      Object.assign(worker, { ready: true, task: null });
      this.#deal();
    };
    this.#workers.push(worker);
  }

  #deal() {
    const batch = this.#batch;
    for (const [number, worker] of this.#workers.entries()) {
      if (!worker.ready || worker.task || !batch?.tasks.length) continue;
      // Neighbouring parts share proofs, so workers take them from opposite ends.
      worker.task = { batch, ...(number % 2 ? batch.tasks.pop() : batch.tasks.shift()) };
      worker.postMessage(worker.task.bytes);
    }
  }

  #collect(index, result) {
    const batch = this.#batch;
    batch.results[index] = result;
    if (--batch.missing === 0) batch.resolve(batch.results);
  }

  // Most likely memory ran out, so the others carry on without a replacement.
  #lose(worker, reason) {
    console.warn(reason);
    worker.terminate();
    this.#workers = this.#workers.filter((other) => other !== worker);
    this.#wanted = this.#workers.length;
    worker.task?.batch.tasks.push({ index: worker.task.index, bytes: worker.task.bytes });
    if (this.#workers.length) return this.#deal();
    this.#failure = new Error(reason);
    this.#batch?.reject(this.#failure);
  }
}

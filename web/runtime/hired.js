// A compute worker, as the app's worker holds it. The page starts and ends it (shell/workers.js).

let count = 0;

export class HiredWorker {
  #number = ++count;
  #channel = new MessageChannel(); // For parts and results, which must not wait while the page draws.

  /** `hear` gets the worker's reports. Their `error` is undefined if its scripts did not load. */
  constructor(hear) {
    this.#channel.port1.onmessage = ({ data }) => hear(data);
    addEventListener("message", ({ data }) => data.number === this.#number && hear(data.report));
    this.#order("load");
  }

  /** The kit goes through the page, since WebKit may drop compiled WebAssembly from a channel. */
  start(kit) {
    const port = this.#channel.port2;
    this.#order("start", { ...kit, port }, [port]);
  }

  /** Null cancels the parts that it has. */
  give(parts) {
    this.#channel.port1.postMessage(parts);
  }

  end() {
    this.#channel.port1.close();
    this.#order("end");
  }

  #order(order, kit, transfer) {
    postMessage({ order, number: this.#number, kit }, { transfer });
  }
}

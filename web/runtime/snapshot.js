// Python's memory after its imports, kept on the device so that the next start can skip them.
//
// This uses Pyodide's own, unstable, snapshots for its references to JavaScript, but moves the
// memory itself: Pyodide would keep a second copy, and knows nothing of compiled modules.

import { free } from "./archives.js";
import * as shelf from "./shelf.js";

const [CHUNK, PAGE] = [1 << 18, 1 << 14];
const FREED_TOGETHER = 64; // Chunks.
const GZIP = "application/gzip";

const isZipped = ({ headers }) => headers.get("Content-Type") === GZIP;
const breathe = () => new Promise((resume) => setTimeout(resume));

export class Snapshot {
  #key;
  #saved;
  #layout;

  constructor(key, saved) {
    [this.#key, this.#saved] = [key, saved];
    this.found = Boolean(saved);
  }

  static async find(name) {
    try {
      return new Snapshot(name, await shelf.take(name));
    } catch {
      return new Snapshot(null); // Nothing is kept either.
    }
  }

  get options() {
    if (!this.found) return { _makeSnapshot: Boolean(this.#key) };
    return { _loadSnapshot: new Uint8Array(), _snapshotDeserializer: () => null };
  }

  /** Linked before Python runs, and in a fixed order, modules lie where saved memory expects them. */
  link(module, files) {
    const { FS } = module;
    const { readFile } = FS;
    for (const file of files.filter((path) => path.endsWith(".so"))) {
      const code = readFile(file);
      FS.readFile = () => code;
      module.loadDynamicLibrary(file, { global: false, nodelete: true }, {});
      free([code.buffer]); // The linker would keep it for ever.
    }
    FS.readFile = readFile;
    this.#layout = `${module._malloc(1)} ${module.wasmTable.length}`;
  }

  async restore(module) {
    const { size, sum, layout, references } = JSON.parse(decodeURI(this.#saved.headers.get("Facts")));
    if (layout !== this.#layout) throw new Error("The compiled modules have moved.");
    if (size > module.HEAPU8.length) module.growMemory(size);
    const { body } = this.#saved;
    const memory = isZipped(this.#saved) ? body.pipeThrough(new DecompressionStream("gzip")) : body;
    await pour(memory, module.HEAPU8).catch(() => {}); // The sum then tells of it.
    if (sum !== checksum(module, size)) throw new Error("The snapshot is damaged.");
    module.API.restoreSnapshot = () => references;
  }

  async keep(python) {
    if (!this.#key) return;
    await breathe(); // Lets asyncio drop its callbacks.
    // A failure here, for want of memory or of room, only makes the next start a slow one.
    this.#store(python).catch(console.info);
  }

  async discard() {
    await shelf.remove(this.#key);
    return new Snapshot(this.#key);
  }

  async #store(python) {
    const module = python._module;
    const size = module._sbrk(0);
    const facts = { size, layout: this.#layout, references: references(python) };
    const headers = { Facts: encodeURI(JSON.stringify({ ...facts, sum: checksum(module, size) })) };
    // A Blob copies at once. WebKit reads a Response's array later, when Python has changed it.
    const response = new Response(new Blob([module.HEAPU8.subarray(0, size)]), { headers });
    await shelf.put(this.#key, response);
  }
}

/** Gzipped, a snapshot takes a quarter of the room. That takes seconds, so it is first kept as it is. */
export async function zipSnapshot(name) {
  const saved = await shelf.take(name);
  if (!saved || isZipped(saved)) return;
  const { readable, writable } = new CompressionStream("gzip");
  const [zipped, writer] = [new Response(readable).blob(), writable.getWriter()];
  for await (const chunk of chunks(saved.body)) {
    await writer.write(chunk);
    await breathe(); // A tap can get in.
  }
  await writer.close();
  const headers = { Facts: saved.headers.get("Facts"), "Content-Type": GZIP };
  await shelf.put(name, new Response(await zipped, { headers }));
}

/** Each lasts only until the next, so that reading leaves no garbage the size of the snapshot. */
async function* chunks(stream) {
  let reader, buffer;
  try {
    [reader, buffer] = [stream.getReader({ mode: "byob" }), new ArrayBuffer(CHUNK)];
  } catch {
    reader = stream.getReader(); // This kind of stream makes a buffer for each chunk.
  }
  for (const spent = []; ; ) {
    const { done, value } = await reader.read(buffer && new Uint8Array(buffer));
    if (done) return free(spent);
    yield value;
    if (buffer) buffer = value.buffer;
    else if (spent.push(value.buffer) === FREED_TOGETHER) free(spent.splice(0));
  }
}

async function pour(stream, memory) {
  let at = 0;
  for await (const chunk of chunks(stream)) {
    for (let from = 0; from < chunk.length; from += PAGE) {
      const page = chunk.subarray(from, from + PAGE);
      // Much of it, such as the stack, is as it was at the start. A page never written takes no room.
      if (differs(page, memory, at + from)) memory.set(page, at + from);
    }
    at += chunk.length;
  }
}

function differs(page, memory, at) {
  for (let n = 0; n < page.length; n++) if (page[n] !== memory[at + n]) return true;
  return false;
}

// What micropip and Panel hold of JavaScript cannot be saved, and comes back as null. Both need it
// only to reach the network or the page, and neither does that from here on.
function references({ _module: module, loadedPackages }) {
  const reference = module.__hiwire_get;
  module.__hiwire_get = (index) => reference(index) ?? null;
  for (const name of Object.keys(loadedPackages)) delete loadedPackages[name];
  try {
    return module.API.serializeHiwireState(() => null);
  } finally {
    module.__hiwire_get = reference;
  }
}

// Damaged memory could give a wrong number rather than an error. This is FNV-1a, by words.
function checksum({ HEAP32: words }, size) {
  let sum = size;
  for (let at = 0; at < size >> 2; at++) sum = Math.imul(sum ^ words[at], 0x01000193);
  return sum;
}

// Starts Pyodide with our packages, for both kinds of worker.

import { LOCK, WHEEL } from "./packs.js";
import createModule from "./pyodide/pyodide.asm.js";
import { loadPyodide } from "./pyodide/pyodide.js";
import { Snapshot } from "./snapshot.js";

const ZIP_ENTRY = 0x04034b50; // The mark before each file.
const [MAJOR, MINOR] = LOCK.info.python.split(".");
const STDLIB = `/lib/python${MAJOR}${MINOR}.zip`;
const SITE_PACKAGES = `/lib/python${MAJOR}.${MINOR}/site-packages`;

/**
 * Resolves to a Python that can import from the named archives. `firstStart(python)` does the
 * imports that the snapshot is to keep, so it runs only if there is none.
 */
export async function startPython(packs, archives, firstStart) {
  const snapshot = await Snapshot.find(archives.join("+"));
  try {
    return await start(packs, archives, firstStart, snapshot);
  } catch (error) {
    if (!snapshot.found) throw error;
    console.info(error);
    return start(packs, archives, firstStart, await snapshot.discard());
  }
}

async function start(packs, archives, firstStart, snapshot) {
  // A snapshot holds no files, so those that micropip installed are put back.
  if (snapshot.found) return boot(packs, [...archives, "wheel"], snapshot);
  const [python, wheel] = await Promise.all([boot(packs, archives, snapshot), bytes(packs.wheel)]);
  python.FS.writeFile(`/tmp/${WHEEL}`, wheel);
  await python.runPythonAsync(`
    import gc
    gc.disable()  # Imports make many objects and little garbage.
    import micropip
    await micropip.install("emfs:/tmp/${WHEEL}", deps=False)
  `);
  await firstStart(python);
  python.runPython("gc.freeze(); gc.enable()");
  await snapshot.keep(python);
  return python;
}

async function boot(packs, archives, snapshot) {
  const [stdlib, ...zips] = await Promise.all(["stdlib", ...archives].map((name) => bytes(packs[name])));
  // Pyodide fetches its module and the library, and a fetch leaves copies behind. So it is given
  // an empty file for each, and the real ones are handed over below.
  const empty = URL.createObjectURL(new Blob());
  const failure = supplyModule(packs.wasm);
  let files;
  const loading = loadPyodide({
    indexURL: `${empty}#/`, // The file name that Pyodide appends falls into the fragment.
    stdLibURL: empty,
    lockFileContents: LOCK,
    packageBaseUrl: new URL(".", import.meta.url).href,
    // Panel links its style sheets from here, in place of its CDN.
    env: { PANEL_CDN_ROOT: new URL("panel/", import.meta.url).href },
    fsInit: (system) => {
      files = zips.flatMap((zip) => [...unpack(zip, system)]);
    },
    async createPyodideModule(module) {
      module.onRuntimeInitialized = () => {
        module.FS.writeFile(STDLIB, stdlib, { canOwn: true });
        snapshot.link(module, files);
      };
      await createModule(module);
      if (snapshot.found) await snapshot.restore(module);
      return module;
    },
    ...snapshot.options,
  });
  return Promise.race([loading, failure]);
}

/** Rejects if it cannot be instantiated, as for want of memory. Pyodide would wait for ever. */
function supplyModule(wasm) {
  const { instantiateStreaming } = WebAssembly;
  return new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (_empty, imports) => {
      WebAssembly.instantiateStreaming = instantiateStreaming;
      const instance = instantiateStreaming(new Response(wasm, { headers: { "Content-Type": "application/wasm" } }), imports);
      instance.catch(reject);
      return instance;
    };
  });
}

const bytes = async (blob) => new Uint8Array(await blob.arrayBuffer());

// Our archives are not compressed. Done here, the files are views of one buffer, not copies.
function* unpack(zip, system) {
  const [fields, decoder] = [new DataView(zip.buffer), new TextDecoder()];
  for (let at = 0, made; fields.getUint32(at, true) === ZIP_ENTRY; ) {
    const size = fields.getUint32(at + 18, true);
    const start = at + 30 + fields.getUint16(at + 26, true);
    const path = `${SITE_PACKAGES}/${decoder.decode(zip.subarray(at + 30, start))}`;
    const folder = path.slice(0, path.lastIndexOf("/"));
    if (folder !== made) system.mkdirTree((made = folder));
    at = start + size;
    system.writeFile(path, zip.subarray(start, at), { canOwn: true });
    yield path;
  }
}

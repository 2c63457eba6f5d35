// Starts Pyodide with our packages, for both kinds of worker.

import "./spawn.js"; // Before Pyodide, which reads what this sets.
import { dropImported, unpack } from "./archives.js";
import { LOCK, WHEEL } from "./packs.js";
import createModule from "./pyodide/pyodide.asm.js";
import { loadPyodide } from "./pyodide/pyodide.js";
import { Snapshot, zipSnapshot } from "./snapshot.js";

const [MAJOR, MINOR] = LOCK.info.python.split(".");
const STDLIB = `/lib/python${MAJOR}${MINOR}.zip`;
const SITE_PACKAGES = `/lib/python${MAJOR}.${MINOR}/site-packages`;
const TIDY_AFTER = 3000; // Milliseconds, by when a quick answer is finished.

/** The archives that each kind of worker imports from. */
const ARCHIVES = { app: ["core", "app"], compute: ["core"] };

/**
 * Resolves to a Python for that kind of worker. `begin(hasSnapshot)` comes before it. With no
 * snapshot, `installs` has micropip install our wheel, which is otherwise just unpacked, and
 * `warmUp(python, addNetwork)` does the imports that the snapshot is to keep. The engine's weights
 * are added after that, unless `warmUp` asks for them sooner.
 */
export async function startPython(packs, kind, steps) {
  const snapshot = await Snapshot.find(kind);
  try {
    return await start(packs, ARCHIVES[kind], steps, snapshot);
  } catch (error) {
    if (!snapshot.found) throw error;
    console.info(error);
    return start(packs, ARCHIVES[kind], steps, await snapshot.discard());
  }
}

/** For when the page is at rest. If it fails, the snapshots only take more room. */
export async function zipSnapshots() {
  for (const kind of Object.keys(ARCHIVES)) await zipSnapshot(kind).catch(() => {});
}

async function start(packs, archives, steps, snapshot) {
  const { installs, warmUp } = snapshot.found ? {} : steps;
  steps.begin?.(snapshot.found);
  const { python, tidy } = await boot(packs, installs ? archives : [...archives, "wheel"], snapshot);
  let adding;
  const addNetwork = () => (adding ??= addFiles(python, packs.network));
  if (snapshot.found) {
    await addNetwork();
    setTimeout(tidy, TIDY_AFTER);
    return python;
  }
  python.runPython("import gc; gc.disable()"); // Imports make many objects and little garbage.
  if (installs) await install(python, packs.wheel);
  await warmUp(python, addNetwork);
  await addNetwork();
  tidy();
  python.runPython("gc.freeze(); gc.enable()");
  await snapshot.keep(python);
  return python;
}

async function addFiles(python, pack) {
  Array.from(unpack(await bytes(await pack), python.FS, SITE_PACKAGES));
}

async function install(python, wheel) {
  const path = `/tmp/${WHEEL}`;
  python.FS.writeFile(path, await bytes(wheel));
  await python.runPythonAsync(`import micropip; await micropip.install("emfs:${path}", deps=False)`);
  python.FS.unlink(path);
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
      files = zips.flatMap((zip) => [...unpack(zip, system, SITE_PACKAGES)]);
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
  const python = await Promise.race([loading, failure]);
  return { python, tidy: () => dropImported(python, files, zips) };
}

/** Rejects if it cannot be instantiated, as for want of memory. Pyodide would wait for ever. */
function supplyModule(module) {
  const { instantiateStreaming } = WebAssembly;
  return new Promise((_, reject) => {
    WebAssembly.instantiateStreaming = (_empty, imports) => {
      WebAssembly.instantiateStreaming = instantiateStreaming;
      const instantiated = WebAssembly.instantiate(module, imports).then((instance) => ({ module, instance }));
      instantiated.catch(reject);
      return instantiated;
    };
  });
}

const bytes = async (blob) => new Uint8Array(await blob.arrayBuffer());

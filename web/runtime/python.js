// Starts Pyodide with our packages, for both kinds of worker.

import { loadPyodide } from "./pyodide/pyodide.mjs";
import { WHEEL } from "./wheel.js";

const TAR_BLOCK = 512;

/** `progress` is told the share of the steps that are done. */
export async function startPython(archives, progress = () => {}) {
  let done = 0;
  const step = (result) => (progress(++done / (archives.length + 2)), result);
  const [python, ...tars] = await Promise.all(
    [loadPyodide(), ...archives.map(download)].map((loading) => loading.then(step)),
  );
  const packages = python.runPython("import site; site.getsitepackages()[0]");
  for (const tar of tars) unpack(tar, python.FS, packages);

  const wheel = new URL(WHEEL, import.meta.url).href;
  await python.pyimport("micropip").install.callKwargs(wheel, { deps: false });
  return step(python);
}

async function download(name) {
  const response = await fetch(new URL(`${name}.tar.gz`, import.meta.url));
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  const body = await response.blob();
  // Some hosts serve .gz as a content encoding, and then the browser has inflated it already.
  const [first, second] = new Uint8Array(await body.slice(0, 2).arrayBuffer());
  const gzipped = first === 0x1f && second === 0x8b;
  const stream = gzipped ? body.stream().pipeThrough(new DecompressionStream("gzip")) : body;
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

// Our archives hold plain files only. Done here, the files are views of one buffer, not copies.
function unpack(tar, files, folder) {
  const decoder = new TextDecoder();
  for (let at = 0; tar[at]; ) {
    const field = (from, to) => decoder.decode(tar.subarray(at + from, at + to)).split("\0")[0];
    const path = [folder, field(345, 500), field(0, 100)].filter(Boolean).join("/");
    const size = parseInt(field(124, 136), 8);
    at += TAR_BLOCK;
    files.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    files.writeFile(path, tar.subarray(at, at + size), { canOwn: true });
    at += Math.ceil(size / TAR_BLOCK) * TAR_BLOCK;
  }
}

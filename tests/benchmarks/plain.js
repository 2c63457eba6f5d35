// Stands in for python.js in the plain build: stock Pyodide, and whole wheels through micropip.

import { loadPyodide } from "./stock/pyodide.mjs";
import { WHEELS } from "./wheels.js";

const here = (name) => new URL(name, import.meta.url).href;

export const zipSnapshots = () => {};

export async function startPython(_packs, kind) {
  const python = await loadPyodide({ env: { PANEL_CDN_ROOT: here("panel/") } });
  await python.loadPackage(here(WHEELS.micropip));
  const wheels = WHEELS[kind].map(here);
  await python.pyimport("micropip").install.callKwargs(python.toPy(wheels), { deps: false });
  python.unpackArchive(await (await fetch(here("source.zip"))).arrayBuffer(), "zip");
  return python;
}

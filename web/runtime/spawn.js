// Starts a worker, and tells it the one fact about the device that Pyodide needs and a worker lacks.
//
// Pyodide avoids WebAssembly's garbage collection on iPhones and iPads, where it can crash the tab.
// An iPad calls itself a Mac, so Pyodide tells them apart by `navigator.maxTouchPoints`. It reads
// that as it is imported, before any message can arrive, so the value travels as the worker's name.

if (globalThis.WorkerNavigator) WorkerNavigator.prototype.maxTouchPoints = Number(self.name);

export function startWorker(script) {
  return new Worker(new URL(script, import.meta.url), { type: "module", name: navigator.maxTouchPoints });
}

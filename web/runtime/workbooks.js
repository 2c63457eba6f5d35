// The library that reads workbooks is added to Python only when a player opens one.

// How an uploaded .xlsx or .xls begins, in base64 and after its name.
const WORKBOOK = /\\n(UEsDB|0M8R4K)/;

/** The session, which still receives its messages in order. */
export function readingWorkbooks(session, python) {
  let [queue, added] = [Promise.resolve(), false];

  async function addLibrary() {
    const wheel = await fetch(new URL("workbooks.zip", import.meta.url));
    const extractDir = python.runPython("__import__('site').getsitepackages()[0]");
    python.unpackArchive(await wheel.arrayBuffer(), "zip", { extractDir });
    python.pyimport("importlib").invalidate_caches();
    added = true;
  }

  async function pass(message) {
    // If it cannot be fetched, Python says so, and the next workbook tries again.
    if (!added && WORKBOOK.test(message)) await addLibrary().catch(console.info);
    session.receive(message);
  }

  return { receive: (message) => (queue = queue.then(() => pass(message))) };
}

// Runs the Panel app. The search runs in the pool, so this worker is always free to answer a tap.

import { download } from "./downloads.js";
import { lacksMemory } from "./failures.js";
import { HiredWorker } from "./hired.js";
import { Pool } from "./pool.js";
import * as shelf from "./shelf.js";
import { readingWorkbooks } from "./workbooks.js";

const REST = 1500; // Milliseconds with nothing new to show.

const post = (message) => postMessage(JSON.stringify(message));
const usualReason = (error) => (error instanceof WebAssembly.CompileError ? "unsupported" : "stopped");
const fail = (error, reason = usualReason(error)) => post({ failed: { error: String(error), reason } });

/** A failure of this step is told to the page with its reason. */
async function step(reason, work) {
  try {
    return await work();
  } catch (error) {
    fail(error, reason);
    return new Promise(() => {}); // The page ends this worker.
  }
}

// A content security policy may forbid any of these, and Pyodide would not say so.
async function tryPermissions() {
  const emptyModule = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]);
  await WebAssembly.compile(emptyModule);
  eval(""); // Panel does, on import.
  await fetch(URL.createObjectURL(new Blob([emptyModule])));
}

function fetchAll() {
  const progress = (loaded, total) => post({ loading: { loaded, total } });
  return Promise.all([download(progress), import("./python.js")]);
}

async function openSession(opening) {
  const { device, embedded, query } = JSON.parse(opening);
  await step("forbidden", tryPermissions);
  const [packs, { startPython, zipSnapshots }] = await step("no-download", fetchAll);
  packs.network = step("no-download", () => packs.network);
  packs.wasm = await packs.wasm;
  const pool = new Pool(HiredWorker, packs, device, (error) => fail(error, "no-download"));

  async function warmUp(python, addNetwork) {
    const early = python.pyimport("web.early");
    // The tool that opens by default has a first answer without the network. Another may not.
    if (/[?&]tools?=/.test(query)) await addNetwork();
    post({ early: await early.first_answer(opening) });
    await addNetwork();
    if (!embedded) await pool.prepare(); // It starts while Panel is imported.
    const session = python.pyimport("web.session");
    postMessage(session.empty_page().drawing); // The page draws it while the tools are loaded.
    session.warm_up();
  }

  // A player is about to need a worker. The reader of an article may never, so only its scripts
  // are fetched, while there is a connection. A later visit finds those on the device.
  function begin(hasSnapshot) {
    if (!hasSnapshot) pool.fetchScripts();
    else if (!embedded) pool.prepare();
  }

  const python = await startPython(packs, "app", { begin, installs: true, warmUp });
  const postpone = onceAtRest(zipSnapshots);
  const opened = python.pyimport("web.session").Session(opening, pool, (text) => {
    postMessage(text);
    postpone();
  });
  return readingWorkbooks(opened, python);
}

/** Returns a function to call at each sign of life. */
function onceAtRest(work) {
  let timer;
  let isDue = true;
  return () => {
    clearTimeout(timer);
    if (isDue) timer = setTimeout(() => ((isDue = false), work()), REST);
  };
}

/** What was kept to start faster may be damaged, and would then fail every later start as well. */
async function failToStart(error) {
  if (!lacksMemory(error)) await shelf.clear().catch(() => {});
  fail(error);
}

// What the player does while Python loads waits here, in order.
let session;
onmessage = ({ data }) => {
  if (typeof data !== "string") return; // It is for a HiredWorker.
  if (session) session.then((opened) => opened?.receive(data)).catch(fail);
  else session = openSession(data).catch(failToStart);
};
onunhandledrejection = ({ reason }) => fail(reason);

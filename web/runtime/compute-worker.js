// Works on one part at a time, in short spells, so that a message to cancel can get in.

import { URGENT_MODULES } from "./packs.js";
import { startPython } from "./python.js";

// Unlike a timer, a message to oneself is not slowed down in a hidden tab.
const channel = new MessageChannel();
const breathe = () =>
  new Promise((resume) => {
    channel.port1.onmessage = resume;
    channel.port2.postMessage(null);
  });

let cancelled = false;

async function work(Task, part) {
  const task = Task(part);
  try {
    while (!cancelled) {
      const result = task.advance();
      if (result) {
        const bytes = result.toJs();
        result.destroy();
        return bytes;
      }
      await breathe();
    }
  } finally {
    task.destroy();
  }
}

async function workThrough(Task, parts) {
  cancelled = false;
  const results = [];
  for (const part of parts) {
    results.push(await work(Task, part));
    await breathe();
    if (cancelled) return null;
  }
  return results;
}

const fail = (error) => postMessage({ error: String(error) });

async function start({ packs, smallTable, port }) {
  const main = (python) => python.pyimport("web.runtime.compute");
  const warmUp = (python) => main(python).warm_up(...URGENT_MODULES);
  const compute = main(await startPython(packs, "compute", { warmUp }));
  if (smallTable) compute.save_memory();
  const { Task } = compute;
  // The buffers are handed over, since a solver's results run to megabytes.
  const answer = (results) => port.postMessage({ results }, results?.map(({ buffer }) => buffer) ?? []);
  port.onmessage = ({ data: parts }) => {
    if (parts) workThrough(Task, parts).then(answer, fail);
    else cancelled = true;
  };
  port.postMessage({ ready: true });
}

onmessage = ({ data }) => start(data).catch(fail);
onunhandledrejection = ({ reason }) => fail(reason);
postMessage({ loaded: true });

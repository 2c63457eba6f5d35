// Works on one part at a time, in short spells, so that a message to cancel can get in.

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
  cancelled = false;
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

const fail = (error) => postMessage({ error: String(error) });

async function start({ packs, smallTable }) {
  const compute = await startPython(packs, ["core"], "web.runtime.compute");
  if (smallTable) compute.save_memory();
  const { Task } = compute;
  onmessage = ({ data: part }) => {
    if (part) work(Task, part).then((result) => postMessage({ result }), fail);
    else cancelled = true;
  };
  postMessage({ ready: true });
}

onmessage = ({ data }) => start(data).catch(fail);
onunhandledrejection = ({ reason }) => fail(reason);

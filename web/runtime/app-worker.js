// Runs the Panel app. The search runs in the pool, so this worker is always free to answer a tap.

import { Pool } from "./pool.js";
import { startPython } from "./python.js";

const post = (message) => postMessage(JSON.stringify(message));

async function openSession(opening) {
  const pool = new Pool();
  const python = await startPython(["core", "app"], (share) => post({ loaded: 0.8 * share }));
  // Panel links its style sheets from here, in place of its CDN.
  python.pyimport("os").environ.set("PANEL_CDN_ROOT", new URL("panel/", import.meta.url).href);
  const collector = python.pyimport("gc");
  collector.disable(); // Imports make many objects and no garbage.
  const session = python.pyimport("web.runtime.session");
  post({ loaded: 0.95 });
  const opened = session.Session(opening, pool, (text) => postMessage(text));
  collector.freeze();
  collector.enable();
  return opened;
}

let session;
onmessage = async ({ data }) => {
  try {
    if (session) session.receive(data);
    else session = await openSession(data);
  } catch (error) {
    post({ failed: String(error) });
  }
};

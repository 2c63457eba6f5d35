// Runs the Panel app. The search runs in the pool, so this worker is always free to answer a tap.

import { download } from "./downloads.js";
import { Pool } from "./pool.js";

const post = (message) => postMessage(JSON.stringify(message));
const fail = (error, reason) => post({ failed: { error: String(error), reason } });

async function fetchAll() {
  const progress = (loaded, total) => post({ loading: { loaded, total } });
  try {
    return await Promise.all([download(progress), import("./python.js")]);
  } catch (error) {
    fail(error, "no-download");
    throw error;
  }
}

async function openSession(opening) {
  const [packs, { startPython }] = await fetchAll();
  const pool = new Pool(packs, JSON.parse(opening).device);
  const { Session } = await startPython(packs, ["core", "app"], "web.session");
  return Session(opening, pool, (text) => postMessage(text));
}

// What the player does while Python loads waits here, in order.
let session;
onmessage = ({ data }) => {
  if (session) session.then((opened) => opened.receive(data)).catch(fail);
  else (session = openSession(data)).catch(fail);
};
onunhandledrejection = ({ reason }) => fail(reason);

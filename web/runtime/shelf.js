// What this build keeps on the device to start faster. The page works without it.

const BUILD = new URL(".", import.meta.url).href;
const SHELF = `cardprob snapshots ${new URL("..", BUILD)}`;

/** Resolves to the response, if there is one. Rejects if storage is denied. */
export async function take(name) {
  return (await caches.open(SHELF)).match(BUILD + name);
}

/** Whatever an earlier build kept goes first. */
export async function put(name, response) {
  const shelf = await caches.open(SHELF);
  for (const old of await shelf.keys()) if (!old.url.startsWith(BUILD)) await shelf.delete(old);
  await shelf.put(BUILD + name, response);
}

export async function clear() {
  await caches.delete(SHELF);
}

export async function remove(name) {
  await (await caches.open(SHELF)).delete(BUILD + name);
}

// The service worker. It holds one build, all of it or none; the build puts VERSION, ASSETS and
// FILES, with their hashes, above this text.
//
// A new build waits until the player accepts it, or until no tab shows the old one.

const SHELF = `cardprob files ${registration.scope} `;
const CACHE = SHELF + VERSION;
const INDEX = "index.html";
const WORKERS = Object.keys(FILES).filter((file) => file.endsWith("-worker.js"));
const RENEWAL_PATIENCE = 10_000; // Milliseconds. A new build cannot take over meanwhile.

let renewal; // The frames of an article share one.

// The `integrity` of a fetch would do this, but keeps a copy of every file until the collector comes.
async function hashOf(blob) {
  const buffer = await blob.arrayBuffer();
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", buffer));
  const { port1, port2 } = new MessageChannel();
  port2.close();
  port1.postMessage(null, [buffer]); // What is sent nowhere is freed at once.
  return `sha256-${btoa(String.fromCharCode(...digest))}`;
}

// The page has just fetched most of these. What the browser kept may be stale, hence two tries.
async function whole(file, hash, options) {
  for (const cache of hash && !options ? ["force-cache", "reload"] : ["reload"]) {
    const response = await fetch(file, { cache, ...options }).catch(() => null);
    const body = response?.ok && (await response.blob().catch(() => null));
    // A new response keeps the host's headers, and forgets any redirection.
    if (body && (!hash || hash === (await hashOf(body)))) return new Response(body, response);
  }
  throw new Error(`${file} is missing or damaged.`);
}

// Some hosts add to every page, so this one is not hashed; it must only be all of this build's.
async function index(options) {
  const response = await whole(INDEX, "", options);
  const text = await response.clone().text();
  if (!text.includes(ASSETS) || !text.includes("</html>")) throw new Error("The site is between two builds.");
  response.headers.set("Content-Type", "text/html; charset=utf-8");
  return response;
}

// A host may change its headers with no new release. The page and each worker obey the policy that
// came with their own file, so a visit fetches those again for the next one.
async function renewHeaders() {
  const options = { signal: AbortSignal.timeout(RENEWAL_PATIENCE) };
  const renewed = [[INDEX, await index(options)]];
  for (const file of WORKERS) renewed.push([file, await whole(file, FILES[file], options)]);
  const cache = await caches.open(CACHE);
  for (const [file, response] of renewed) await cache.put(file, response);
}

// One file at a time, to spare a phone's memory. Until all are in, nothing is served from here.
async function install() {
  const cache = await caches.open(CACHE);
  await cache.put(INDEX, await index());
  for (const [file, hash] of Object.entries(FILES)) {
    if (!(await cache.match(file))) await cache.put(file, await whole(file, hash));
  }
}

async function isWhole() {
  const cache = await caches.open(CACHE);
  const kept = new Set((await cache.keys()).map(({ url }) => url));
  return [INDEX, ...Object.keys(FILES)].every((file) => kept.has(new URL(file, registration.scope).href));
}

// Any script of the same origin may clear the caches, and a club's own service worker often does.
async function check({ data, source }) {
  const whole = await isWhole();
  source.postMessage({ whole });
  if (whole || data !== "mend") return;
  await install().catch(() => {});
  source.postMessage({ whole: await isWhole() });
}

async function activate() {
  for (const name of await caches.keys()) {
    if (name.startsWith(SHELF) && name !== CACHE) await caches.delete(name);
  }
  await clients.claim();
}

async function respond(file, request) {
  const kept = await caches.match(file, { cacheName: CACHE, ignoreVary: true }).catch(() => null);
  return kept ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("message", (event) => event.waitUntil(event.data === "take over" ? skipWaiting() : check(event)));
addEventListener("fetch", (event) => {
  // The query holds the question, which the page reads by itself.
  const file = event.request.url.split(/[?#]/)[0].replace(registration.scope, "") || INDEX;
  // The site may share its folder with a club's own pages, which are none of our business.
  if (file === INDEX || Object.hasOwn(FILES, file)) event.respondWith(respond(file, event.request));
  if (file !== INDEX || event.request.mode !== "navigate") return;
  // Offline, or between two builds, the old headers stay.
  renewal ??= renewHeaders().catch(() => {}).then(() => (renewal = null));
  event.waitUntil(renewal);
});

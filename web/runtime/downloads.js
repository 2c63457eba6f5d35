// Fetches what the workers need, once for all of them.
//
// The packs are gzipped but named .bin: they then depend on no host's compression or media types.

import { PACKS } from "./packs.js";
import * as shelf from "./shelf.js";

/**
 * Resolves to a Blob for each pack, but `wasm` is the promise of its module. Workers share both.
 * `network` is a promise too: the engine's weights are fetched last, and are not counted.
 */
export async function download(progress) {
  const total = Object.values(PACKS).reduce((sum, size) => sum + size);
  let loaded = 0;
  const count = (bytes) => progress((loaded += bytes), total);

  async function fetched(name, count) {
    const url = new URL(`${name}.bin`, import.meta.url);
    const zipped = await blobAt(url, count);
    // The browser may have cached a pack that was still being uploaded, and would keep it for good.
    const anew = async () => inflate((await fetch(url, { cache: "reload" })).body);
    const pack = await inflate(zipped.stream()).catch(anew);
    shelf.put(`${name}.bin`, new Response(pack)).catch(() => {}); // The next start need not inflate it.
    return pack;
  }

  async function get(name, count) {
    const kept = await shelf.take(`${name}.bin`).then((pack) => pack?.blob()).catch(() => null);
    if (kept) count(PACKS[name]);
    return kept ?? fetched(name, count);
  }

  count(0);
  const named = async (name) => [name, await get(name, count)];
  const packs = Object.fromEntries(await Promise.all(Object.keys(PACKS).map(named)));
  const wasm = WebAssembly.compileStreaming(new Response(packs.wasm, { headers: { "Content-Type": "application/wasm" } }));
  return { ...packs, wasm, network: get("network", () => {}) };
}

const inflate = (stream) => new Response(stream.pipeThrough(new DecompressionStream("gzip"))).blob();

// Unlike a fetch, this tells its progress without passing the bytes through the page's memory.
function blobAt(url, count) {
  return new Promise((resolve, reject) => {
    const request = Object.assign(new XMLHttpRequest(), { responseType: "blob" });
    let counted = 0;
    request.onprogress = ({ loaded }) => {
      count(loaded - counted);
      counted = loaded;
    };
    request.onloadend = () => {
      if (request.status === 200) resolve(request.response);
      else reject(new Error(`${url}: ${request.status}`));
    };
    request.open("GET", url);
    request.send();
  });
}

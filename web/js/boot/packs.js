// The packs of Python modules that start-up leaves out, from download to file system.
import { gunzipSync } from "fflate";
import { installFiles, LIBRARY, readPack, receivePack } from "../runtime/library.js";
import { assetUrl, downloadError, fetchBytes, release } from "./release.js";

const downloads = new Map();
const arrived = new Map();
const inflated = new Map();
const unpacked = new Set();
const cachedAt = new Map();
let fileSystem;
let index;
let announceIndex;
const indexKnown = new Promise((resolve) => (announceIndex = resolve));

/** Make every import work in this Python. */
export function servePacks(pyodide) {
  fileSystem = pyodide.FS;
  index = JSON.parse(fileSystem.readFile(`${LIBRARY}/packs.json`, { encoding: "utf8" }));
  pyodide.pyimport("lazy_packs").install(unpackHomeOf);
  announceIndex();
}

/** The start-up modules that do not touch the page. */
export const snapshotModules = () => index.snapshot;

function download(pack, options) {
  if (!downloads.has(pack) && !unpacked.has(pack)) {
    const arrival = fetchBytes(assetUrl(`${pack}.bin`), options);
    const kept = arrival.then((bytes) => void arrived.set(pack, bytes));
    // Forgetting a failure lets the next use try again.
    kept.catch(() => downloads.delete(pack));
    downloads.set(pack, kept);
  }
  return downloads.get(pack);
}

// An import statement cannot wait for a promise. A blocking request may not ask for bytes either,
// but this character set maps each byte to a character with the same low eight bits.
function downloadBlocking(pack) {
  const url = assetUrl(`${pack}.bin`);
  const request = new XMLHttpRequest();
  request.open("GET", cachedAt.get(pack) ?? url, false);
  request.overrideMimeType("text/plain; charset=x-user-defined");
  try {
    request.send();
  } catch {
    throw downloadError(url);
  }
  if (request.status !== 200) throw downloadError(url, request.status);
  const text = request.responseText;
  return new Uint8Array(text.length).map((_, position) => text.charCodeAt(position));
}

/** Python's import hook: write the pack that holds `module`; false if there was nothing to do. */
function unpackHomeOf(module) {
  const pack = Object.hasOwn(index.homes, module) && index.homes[module];
  if (!pack || unpacked.has(pack)) return false;
  const files = inflated.get(pack) ?? readPack(gunzipSync(arrived.get(pack) ?? downloadBlocking(pack)));
  installFiles(fileSystem, files);
  unpacked.add(pack);
  arrived.delete(pack);
  inflated.delete(pack);
  return true;
}

/** The browser inflates faster than a script, but an import statement cannot wait for it. */
async function inflate(pack) {
  if (!arrived.has(pack) || inflated.has(pack)) return;
  const files = await receivePack(new Response(arrived.get(pack)));
  if (!unpacked.has(pack)) inflated.set(pack, files);
}

/** Download, without blocking, the packs that importing a Python module needs. */
export async function loadModule(module) {
  await indexKnown;
  const home = index.homes[module];
  // Third-party packages lean on the standard modules that travel with our views.
  const packs = index.needs[module] ?? (home ? [home, "views"] : []);
  await Promise.all(packs.map((pack) => download(pack)));
  await inflate("views");
}

/**
 * Chromium's blocking requests bypass the service worker, so offline an import could not fetch its
 * pack. They can read a Blob, which costs nothing until then.
 */
export function findCachedPacks() {
  async function find(pack) {
    const response = await caches.match(assetUrl(`${pack}.bin`));
    if (response) cachedAt.set(pack, URL.createObjectURL(await response.blob()));
  }
  return Promise.allSettled(release.lazyPacks.map(find));
}

/** Bring every pack into memory, so that this tab outlives the network and its own release. */
export async function prefetchInTurn() {
  // A pack that fails here is asked for again, and the failure shown, when it is needed.
  for (const pack of release.lazyPacks) await download(pack, { priority: "low" })?.catch(() => {});
  await inflate("views").catch(() => {});
}

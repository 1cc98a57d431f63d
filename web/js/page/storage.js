// Autosaves in IndexedDB, and short texts in localStorage.
import { createStore, delMany, getMany, keys, setMany } from "idb-keyval";
import { pause } from "../pause.js";
import { flush, refuse, reply } from "./events.js";
import { discard } from "./files.js";
import { isFramed } from "./lms.js";

// One owner's Pages projects share an origin, so the name carries the site's path.
const NAME = `olslab:${new URL(".", location.href).pathname}`;
// After a reload, the page that went may take this long to let go of its work.
const RELOAD_MILLISECONDS = 500;
const LARGE_BYTES = 10_000_000;
// A page is let go of in stages, so one collection is not enough.
const COLLECTIONS = 3;
const PARTS = ["summary", "head", "body"];
// What a closing page had yet to write waits among the short texts, where more would crowd out homework answers.
const LEFT = "unwritten:";
const SHORT_BYTES = 500_000;

const database = createStore(NAME, "work");
const keysOf = (work) => PARTS.map((part) => `${part}:${work}`);
const write = (work, values) => setMany(values.map((value, index) => [keysOf(work)[index], value]), database);
const held = new Set();
let turn = Promise.resolve();

/** A short name for the address that this page was opened at, which may itself hold data. */
function home() {
  let hash = 0;
  for (const letter of location.search + location.hash + (globalThis.olslabPreset ?? "")) {
    hash = (hash * 31 + letter.codePointAt(0)) % 2 ** 47;
  }
  return hash;
}

/** Take a piece of work for this tab until it closes. False if another tab has it. */
async function claim(work, patience = 0) {
  if (held.has(work)) return true;
  const granted = await new Promise((resolve) => {
    if (!navigator.locks) return resolve(false);
    const hold = (lock) => (resolve(Boolean(lock)), lock && new Promise(() => {}));
    const options = patience ? { signal: AbortSignal.timeout(patience) } : { ifAvailable: true };
    navigator.locks.request(`${NAME}:${work}`, options, hold).catch(() => resolve(false));
  });
  if (granted) held.add(work);
  return granted;
}

/** Write what pages left as they closed. This comes before any reading, so nothing newer is replaced. */
const takeLeftovers = () =>
  Promise.allSettled(
    rememberedKeys()
      .filter((key) => key.startsWith(LEFT))
      .map(async (key) => {
        const left = recall(key);
        remember(key, "");
        const [summary, ...texts] = JSON.parse(left);
        await write(summary.work, [summary, ...texts.map((text) => new TextEncoder().encode(text))]);
      }),
  );

async function summaries() {
  await takeLeftovers();
  const names = (await keys(database)).filter((key) => key.startsWith("summary:"));
  return (await getMany(names, database)).filter(Boolean).sort((a, b) => b.time - a.time);
}

/**
 * After a reload, the page that went holds its memory until the next collection. A large buffer
 * brings that on, and takes no memory itself as long as it is never written to.
 */
async function collectOldPage() {
  const prompts = [];
  try {
    while (prompts.push(new Uint8Array(2 ** 30)) <= COLLECTIONS) await pause(10);
  } catch {
    // A device that refuses the buffer has collected what it could.
  }
  prompts.forEach(discard);
}

/** What is stored, and the name to go on saving under: a new one if another tab has this. */
async function read(work, patience) {
  const isOurs = await claim(work, patience);
  await takeLeftovers();
  const [summary, head, body] = await getMany(keysOf(work), database);
  if (!head || !body) return undefined;
  if (body.size > LARGE_BYTES) await collectOldPage();
  const restored = new Uint8Array(await new Blob([head, body]).arrayBuffer());
  const fresh = crypto.getRandomValues(new BigUint64Array(1))[0].toString(16);
  return { restored, summary, work: isOurs ? work : fresh };
}

/**
 * The work to reopen: this tab's before a reload, or else the latest that was left at this address.
 * It is chosen here, and not in Python, so that it is read while Python starts.
 */
export async function findWork() {
  // In a package, only Python learns whose work it may reopen.
  if (globalThis.olslabPreset !== undefined) return {};
  try {
    const ours = history.state?.work && (await read(history.state.work, RELOAD_MILLISECONDS));
    if (ours) return ours;
    const isEmbed = isFramed || "embed" in document.documentElement.dataset;
    if (!isEmbed && (location.search || location.hash)) return {};
    // Opening the database would create it, which a first visit need not wait for.
    // In a sandbox with no origin, Chromium's `databases` leaves a rejection that nothing can catch.
    const databases = origin === "null" ? [] : await indexedDB.databases?.();
    if (databases?.every(({ name }) => name !== NAME)) return {};
    for (const { work, own, resumes = own, home: place } of await summaries()) {
      if (place !== home() || !(own || isEmbed) || !(await claim(work))) continue;
      if (isEmbed && !resumes) break;
      history.replaceState({ work }, "");
      return { ...(await read(work)), unasked: true };
    }
  } catch {
    // Blocked storage is reported once the page is live, by `list`.
  }
  return {};
}

let failure = "";
let lastListed;

async function listed() {
  const locks = await navigator.locks?.query().catch(() => undefined);
  const taken = new Set(locks?.held.map(({ name }) => name));
  return (await summaries()).map(({ time, ...summary }) => ({
    ...summary,
    when: new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" }),
    in_other_tab: taken.has(`${NAME}:${summary.work}`) && !held.has(summary.work),
  }));
}

/** Run storage operations in order. Python hears when the list of work, or a failure, changes. */
function inTurn(operation) {
  const fail = (error) => void (failure = error?.name === "QuotaExceededError" ? "full" : "blocked");
  turn = turn
    .then(operation)
    .catch(fail)
    .then(listed)
    .catch(fail)
    .then((kept = []) => {
      if (lastListed !== (lastListed = JSON.stringify([failure, kept]))) reply("work.stored", failure, kept);
    });
}

export const list = () => inTurn(() => {});

// Another tab may have saved or deleted work meanwhile.
addEventListener("focus", () => lastListed && list());
document.addEventListener("visibilitychange", () => lastListed && !document.hidden && list());

let latest;
/** The newest change, until it has been written. */
let unwritten;

/** A Blob is kept outside the tab's memory. Small tables do without: not every browser can store one. */
const storable = (blob) => (blob.size > LARGE_BYTES ? blob : blob.arrayBuffer());

/** `body` is in pieces: JSON as bytes, and a large table's raw values as Blobs. */
export function store(work, summaryText, head, body) {
  if (body.length) {
    const blob = new Blob(body);
    const isShort = blob.size <= SHORT_BYTES && body.every(ArrayBuffer.isView);
    latest = { work, body: storable(blob), text: isShort && body, isWritten: false };
    if (!isShort) addEventListener("beforeunload", warnOfUnwrittenTable);
  }
  const table = latest;
  try {
    if (history.state?.work !== work) history.replaceState({ work }, "");
  } catch {
    // Browsers limit how often the history may change. The work is saved all the same.
  }
  const summary = { ...JSON.parse(summaryText), work, home: home(), time: Date.now() };
  const change = (unwritten = { summary, head, table });
  inTurn(async () => {
    await claim(work);
    // The table is written until that has worked, and again if another tab has deleted it.
    const needsBody = !table.isWritten || !(await keys(database)).includes(keysOf(work)[2]);
    await write(work, needsBody ? [summary, head, await table.body] : [summary, head]);
    [table.isWritten, failure] = [true, ""];
    if (unwritten === change) unwritten = undefined;
  });
}

/** Have Python store its last change now. If that is still to be written, this returns it. */
function lastChange() {
  reply("work.save");
  flush();
  return failure ? undefined : unwritten;
}

function warnOfUnwrittenTable(event) {
  const table = lastChange()?.table;
  if (table && !table.isWritten && !table.text) event.preventDefault();
}

// IndexedDB drops what a closing page has begun, even if it is committed. Short texts are written at once.
addEventListener("pagehide", () => {
  const { summary, head, table } = lastChange() ?? {};
  if (!table?.isWritten && !table?.text) return;
  const decoded = (pieces) => pieces.map((piece) => new TextDecoder().decode(piece)).join("");
  const parts = table.text ? [[head], table.text] : [[head]];
  if (head.length <= SHORT_BYTES) remember(LEFT + table.work, JSON.stringify([summary, ...parts.map(decoded)]));
});

export function restore(work) {
  turn
    .then(() => read(work))
    .catch(() => undefined)
    .then((found) => (found ? reply("work.restored", "", found) : refuse("work.restored", "")));
}

export function forget(works) {
  if (works.includes(latest?.work)) latest = unwritten = undefined;
  inTurn(() => delMany(works.flatMap(keysOf), database));
}

export const dropAddress = () => history.replaceState(null, "", location.pathname);

export function rememberedKeys() {
  try {
    const ours = Object.keys(localStorage).filter((key) => key.startsWith(`${NAME}:`));
    return ours.map((key) => key.slice(NAME.length + 1));
  } catch {
    return [];
  }
}

export function remember(key, text) {
  try {
    if (text) localStorage.setItem(`${NAME}:${key}`, text);
    else localStorage.removeItem(`${NAME}:${key}`);
    return true;
  } catch {
    return false;
  }
}

export function recall(key) {
  try {
    return localStorage.getItem(`${NAME}:${key}`) ?? "";
  } catch {
    return "";
  }
}

// The queue of events on their way to Python. It holds them until Python is there.
import { expectWork, painted } from "./working.js";

const SLOW_MILLISECONDS = 100;
const BRINGING_DATA_OR_CODE = ["loaded", "open.file", "open.download", "open.text", "work.restored"];

const queue = [];
/** By `sortOf`, whether the latest such event was slow. */
const wasSlow = new Map();
let deliver;
let scheduled = false;
let heavy = false;
let endWork;
let signPainted;

/** Start handing events to `receiver(json, payload)`, `first` before any that have waited. */
export function connect(receiver, first) {
  deliver = receiver;
  queue.unshift(first);
  flush();
}

/** With much data, show that work is under way before Python blocks the page with it. */
export const setHeavy = (value) => (heavy = value);

/** Each view, section and dialog has a cost of its own. */
const opens = ({ name, value }) => Boolean(value) && (["view", "dialog"].includes(name) || name.startsWith("shown."));
const sortOf = (event) => (opens(event) ? `${event.name} ${event.value}` : event.name);

/** Deliver the waiting events now. A closing page gets no frame to wait for. */
export function flush() {
  scheduled = false;
  // With a frame already asked for, the result of long work is painted as soon as that ends.
  if (endWork) requestAnimationFrame(() => {});
  while (deliver && queue.length) {
    const { payload, ...event } = queue.shift();
    const start = performance.now();
    deliver(JSON.stringify(event), payload);
    if (event.kind !== "draft") wasSlow.set(sortOf(event), performance.now() - start > SLOW_MILLISECONDS);
  }
  endWork?.();
  endWork = signPainted = undefined;
}

/** Set off the sign of work. Whoever knows that an event is coming calls this, and spares it the wait for a frame. */
export function expectSlowEvent() {
  if (!deliver) return;
  endWork ??= expectWork("event");
  signPainted ??= painted();
}

/**
 * Whether to wait a frame for the sign of work: with new data or code, with much data, for what was
 * slow last time, and for a first opening. Keys do not wait lightly: one may move the focus for the next.
 */
function mayBeSlow(event) {
  if (BRINGING_DATA_OR_CODE.includes(event.name)) return true;
  if (event.kind === "reply" || event.kind === "draft") return false;
  return heavy || (event.kind !== "key" && (wasSlow.get(sortOf(event)) ?? opens(event)));
}

export function send(event) {
  const flowing = ["input", "draft", "move"].includes(event.kind);
  const last = queue.at(-1);
  // Only the latest value of a drag or of typing matters, so stale frames never queue up.
  if (flowing && last?.name === event.name && last.kind === event.kind) queue.pop();
  queue.push(event);
  if (!deliver) return;
  const slow = mayBeSlow(event);
  if (slow) expectSlowEvent();
  if (scheduled) return;
  scheduled = true;
  if (slow) signPainted.then(flush);
  else if (event.kind === "move") requestAnimationFrame(flush);
  else queueMicrotask(flush);
}

export const reply = (name, value = "", payload) => send({ name, value, kind: "reply", payload });
export const refuse = (name, value) => send({ name, value, kind: "failed" });

const timers = new Map();

export function later(name, milliseconds) {
  clearTimeout(timers.get(name));
  timers.set(name, setTimeout(reply, milliseconds, name));
}

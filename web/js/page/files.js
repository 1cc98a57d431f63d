// Files and the clipboard, in and out.
import { siteFiles as fetchSite } from "../assets.js";
import { expectSlowEvent, later, refuse, reply, send } from "./events.js";

// Python has the real limit, and words the refusal. This only spares reading a hopeless file.
const MOST_BYTES = 250_000_000;

const opened = (name, value, payload) => send({ name, value, kind: "change", payload });

/** Free a typed array's memory now, where the browser can, rather than at the next collection. */
export const discard = (array) => void array.buffer.transfer?.(0);

// Python loads its reader while the user picks a file, or drags one in. The pause lets the picker open.
const getReady = () => later("open.choosing", 50);
addEventListener("click", ({ target }) => target.matches?.("input[type=file]") && getReady());
addEventListener("dragenter", ({ dataTransfer }) => dataTransfer?.types.includes("Files") && getReady());

export async function openFile(file, name = "open.file") {
  // Text still being typed belongs to the present data, not to the same cell of the new.
  if (document.activeElement?.matches("[data-commit]")) document.activeElement.blur();
  if (file.size > MOST_BYTES) return opened(name, file.name, file.size);
  expectSlowEvent();
  try {
    opened(name, file.name, new Uint8Array(await file.arrayBuffer()));
  } catch {
    refuse(name, `${file.name} could not be read. If it is a folder, choose a file inside it.`);
  }
}

export async function fetchTable(address, mostBytes) {
  let [size, expected] = [0, 0];
  const download = new AbortController();
  const cancel = ({ target }) => target.closest("button[name=cancel]") && download.abort();
  document.addEventListener("click", cancel, download);
  // The declared length is the compressed one, if any, so the fraction is only a guide.
  const report = () => reply("open.downloading", String(size / Math.max(expected, size + 1e6)));
  const reporting = setInterval(report, 200);
  const counter = new TransformStream({
    transform(chunk, controller) {
      if ((size += chunk.length) > mostBytes) throw new RangeError();
      controller.enqueue(chunk);
    },
  });
  try {
    const url = new URL(address, location.href);
    const options = { credentials: "same-origin", referrerPolicy: "no-referrer", signal: download.signal };
    const response = await fetch(url, options);
    if (!response.ok) return refuse("open.download", `${address} answered with error ${response.status}.`);
    expected = Number(response.headers.get("Content-Length"));
    if (expected > mostBytes) return opened("open.download", "", expected);
    const content = await new Response(response.body.pipeThrough(counter)).arrayBuffer();
    const name = url.pathname.split("/").at(-1).slice(0, 80) || url.hostname;
    opened("open.download", name, new Uint8Array(content));
  } catch {
    if (download.signal.aborted) return;
    if (size > mostBytes) return opened("open.download", "", size);
    const causes = "The address may be wrong, you may be offline, or its site may not let other pages read it (CORS).";
    refuse("open.download", `The table at ${address} could not be fetched. ${causes} Download it and use Open file.`);
  } finally {
    clearInterval(reporting);
    download.abort();
  }
}

/** Python's bytes, copied once. */
export function blobOf(bytes) {
  const buffer = bytes.getBuffer("u8");
  try {
    return new Blob([buffer.data]);
  } finally {
    buffer.release();
  }
}

export function download(name, pieces, type) {
  const href = URL.createObjectURL(new Blob(pieces, { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** execCommand, unlike navigator.clipboard, works in a frame that was not given the clipboard. */
export function copy(text, html) {
  let copied = false;
  const fill = (event) => {
    event.clipboardData.setData("text/plain", text);
    if (html) event.clipboardData.setData("text/html", html);
    event.preventDefault();
    copied = true;
  };
  document.addEventListener("copy", fill);
  // Safari 16 copies only while something is selected (WebKit bug 156529).
  const decoy = Object.assign(document.createElement("span"), { className: "unseen", textContent: "." });
  (document.querySelector("dialog") ?? document.body).append(decoy);
  getSelection().selectAllChildren(decoy);
  document.execCommand("copy");
  decoy.remove();
  document.removeEventListener("copy", fill);
  if (copied) reply("copied");
  else refuse("copied", text);
}

export function siteFiles(name) {
  fetchSite().then(
    (files) => reply(name, "", Object.fromEntries(files)),
    (error) => refuse(name, error.message),
  );
}

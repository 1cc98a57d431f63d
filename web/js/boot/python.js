// Downloads the runtime, all parts at once, and has PyScript start the application.
import { pause } from "../pause.js";
import { mergeFiles, receivePack } from "../runtime/library.js";
import { avoidWasmGc } from "./device.js";
import { isCached } from "./offline.js";
import { servePacks } from "./packs.js";
import { assetUrl, downloadError, fetchOk, release } from "./release.js";
import { discardSnapshot, findSnapshot } from "./snapshot.js";
import { documentReady, fail, showProgress } from "./status.js";

const PACKS = release.startUpPacks.map((pack) => `${pack}.bin`);
const ENTRY = `from olslab.app.bridge import start
from sitecustomize import finish_start_up
finish_start_up()
start()`;
const WARM_UP = "from olslab.app.prerender import default_page\ndefault_page();";
const WARM_UP_MILLISECONDS = 400;

// Sizes come from the build, because Content-Length counts compressed bytes.
const expected = ["python.wasm", ...PACKS].reduce((sum, name) => sum + release.assets[name].size, 0);
let received = 0;

/** Read a copy of the response for the progress bar; reject unless all of it arrives. */
async function watch(name, response) {
  const reader = response.clone().body.getReader();
  let size = 0;
  for (;;) {
    const { value } = await reader.read().catch(() => ({}));
    if (!value) break;
    size += value.length;
    received += value.length;
    showProgress(received / expected);
  }
  if (size !== release.assets[name].size) throw downloadError(assetUrl(name));
}

async function download(name, consume) {
  const response = await fetchOk(assetUrl(name));
  if (isCached()) {
    // Following a file that is already on this device would only make it slower.
    const result = await consume(response);
    showProgress((received += release.assets[name].size) / expected);
    return result;
  }
  // A broken download also breaks `consume`, but the download is the cause to report.
  const outcomes = await Promise.allSettled([watch(name, response), consume(response)]);
  for (const { status, reason } of outcomes) if (status === "rejected") throw reason;
  return outcomes[1].value;
}

function compile(response) {
  const type = "application/wasm";
  // Only the browser's own response carries its cache of compiled code, so keep it if we can.
  const typed =
    response.headers.get("Content-Type") === type
      ? response
      : new Response(response.body, { headers: { "Content-Type": type } });
  return WebAssembly.compileStreaming(typed);
}

const importAsset = (name) =>
  import(assetUrl(name)).catch((error) => {
    throw error instanceof TypeError ? downloadError(assetUrl(name)) : error;
  });

const downloadFiles = () =>
  Promise.all(PACKS.map((name) => download(name, receivePack))).then(mergeFiles);

/** Resume from the snapshot; undefined if there is none or it does not work. */
async function resume(interpreter, parts) {
  const snapshot = await findSnapshot();
  if (!snapshot) return undefined;
  const { start } = await interpreter;
  showProgress(1);
  try {
    const { files, memory } = snapshot;
    const started = await start({ ...parts, files: Promise.resolve(files), memory });
    document.documentElement.dataset.snapshot = "used";
    return started;
  } catch (error) {
    console.warn("The saved Python could not be resumed.", error);
    await discardSnapshot();
    return undefined;
  }
}

async function startAfresh(interpreter, parts) {
  const files = downloadFiles();
  files.catch(fail);
  return (await interpreter).start({ ...parts, files });
}

async function startInterpreter() {
  const module = download("python.wasm", compile);
  const emscripten = importAsset("emscripten.js");
  const interpreter = importAsset("interpreter.js");
  for (const part of [module, emscripten, interpreter]) part.catch(fail);
  const parts = { module, emscripten, avoidWasmGc };
  const resumed = isCached() && (await resume(interpreter, parts));
  const { pyodide } = resumed || (await startAfresh(interpreter, parts));
  servePacks(pyodide);
  globalThis.olslabPython = pyodide;
  (await interpreter).offerToPyScript(pyodide);
}

async function runEntry(pageReady) {
  const preload = { rel: "modulepreload", href: assetUrl("pyscript.js") };
  document.head.append(Object.assign(document.createElement("link"), preload));
  await Promise.all([documentReady, importAsset("interpreter.js")]);
  const script = Object.assign(document.createElement("script"), { type: "py", text: ENTRY });
  script.setAttribute("async", "false");
  script.setAttribute("config", JSON.stringify({ interpreter: assetUrl("interpreter.js") }));
  document.body.append(script);
  const { hooks } = await importAsset("pyscript.js");
  hooks.main.onReady.add(({ io }) => {
    // PyScript hands an exception in the script to this stream instead of throwing it.
    io.stderr = (error) => {
      // If the snapshot was to blame, trying again will now work.
      if (isCached()) discardSnapshot();
      fail(error);
    };
    return pageReady;
  });
}

/** Browsers optimise the code that runs most. Drawing unseen spares the first edits that wait. */
export async function warmUp() {
  for (let spent = 0; spent < WARM_UP_MILLISECONDS; ) {
    await pause(10);
    const start = performance.now();
    globalThis.olslabPython.runPython(WARM_UP);
    // Some browsers round their clock to 100 ms.
    spent += Math.max(performance.now() - start, 1);
  }
}

/** Start everything now, but hold the application back until the promise `pageReady` resolves. */
export const startPython = (pageReady) =>
  Promise.all([startInterpreter(), runEntry(pageReady), pageReady]);

// Starts a second Python out of sight, imports what start-up imports, and saves the result.
// It never sees the user's data or the page.
import { mergeFiles, receivePack } from "./library.js";
import { writeSnapshot } from "./snapshot-store.js";

const WARM_UP = `
import gc, importlib
for name in modules.split():
    importlib.import_module(name)
importlib.import_module("olslab.app.prerender").default_page()
gc.collect()
`;

async function makeSnapshot({ urls, modules, place, avoidWasmGc }) {
  const { start } = await import(urls.interpreter);
  const packs = urls.packs.map(async (url) => receivePack(await fetch(url)));
  const files = Promise.all(packs).then(mergeFiles);
  // Not streamed: this way the host's content type does not matter.
  const module = fetch(urls.wasm).then(async (wasm) => WebAssembly.compile(await wasm.arrayBuffer()));
  const emscripten = import(urls.emscripten);
  const { pyodide, save } = await start({ module, emscripten, files, willSave: true, avoidWasmGc });
  pyodide.runPython(`modules = "${modules.join(" ")}"${WARM_UP}`, { globals: pyodide.toPy({}) });
  // The start-up modules' code is in the memory, and is not read again.
  const needed = [...(await files)].filter(([path]) => !path.endsWith(".modules"));
  await writeSnapshot(place, { files: needed, memory: save() });
}

onmessage = ({ data }) =>
  makeSnapshot(data).then(
    () => postMessage({}),
    (error) => postMessage({ problem: String(error) }),
  );

// Starts Pyodide from parts that are still downloading. PyScript takes this file for Pyodide itself.
import { loadPyodide as load, version } from "pyodide";
import { info } from "pyodide/pyodide-lock.json";
import { installFiles, LIBRARY } from "./library.js";
import { layoutOf, restoreMemory, saveMemory } from "./memory.js";
import { supplied } from "./pyodide-downloads.js";
import { decideOnWasmGc } from "./wasm-gc.js";

// What a restored Python remembers from the day it was saved, and must not.
const AFTER_RESTORING = `
import sys
sys.path_importer_cache.clear()
if "random" in sys.modules:
    sys.modules["random"].seed()
`;

// The bundler redirects a plain `WebAssembly.compile` to wasm-gc.js.
const compileExtensions = (files) =>
  Promise.all(
    [...files]
      .filter(([path]) => path.endsWith(".so"))
      .map(async ([path, bytes]) => [path, await globalThis.WebAssembly.compile(bytes)]),
  );

function link(emscripten, extensions) {
  for (const [path, compiled] of extensions) {
    const name = `${LIBRARY}/${path}`;
    emscripten.preloadedWasm[name] = emscripten.loadWebAssemblyModule(compiled, {}, name, {});
    // Python still opens the file, and would copy all of it into memory for nothing.
    emscripten.FS.truncate(name, 1);
  }
}

/**
 * Start Python. `module` (the compiled interpreter), `emscripten` (its JavaScript half) and `files`
 * are promises. With `memory` it resumes from there; with `willSave` the result can `save()` one.
 */
export async function start({ module, emscripten, files, memory, willSave, avoidWasmGc }) {
  decideOnWasmGc(avoidWasmGc);
  const compiling = files.then(compileExtensions);
  // Errors on the way are passed to `fail`, because Pyodide would lose them and hang.
  let fail, extensions, layout;
  const failure = new Promise((_, reject) => (fail = reject));
  Object.assign(supplied, { module, fail });

  async function install(FS) {
    extensions = await compiling;
    installFiles(FS, await files);
  }

  // Emscripten calls this on itself, just before Python would start.
  function onRuntimeInitialized() {
    try {
      link(this, extensions);
      layout = layoutOf(this);
    } catch (error) {
      fail(error);
    }
  }

  // A memory that does not fit must throw from here. Otherwise Pyodide would go on to call into a
  // Python that was never started, and follow whatever it found there as pointers.
  async function createPyodideModule(settings) {
    Object.assign(settings, { onRuntimeInitialized, avoidWasmGc });
    const created = await (await emscripten).default(settings);
    if (memory) restoreMemory(created, layout, memory);
    return created;
  }

  const loading = load({
    indexURL: new URL(".", import.meta.url).href,
    lockFileContents: { info, packages: {} },
    env: { PYTHONPATH: LIBRARY },
    createPyodideModule,
    fsInit: (FS) => install(FS).catch(fail),
    _makeSnapshot: willSave,
    _loadSnapshot: memory && Uint8Array.from(memory.about.header),
  });
  const pyodide = await Promise.race([loading, failure]);
  if (memory) pyodide.runPython(AFTER_RESTORING, { globals: pyodide.toPy({}) });
  return { pyodide, save: () => saveMemory(pyodide, layout) };
}

let offer;
const offered = new Promise((resolve) => (offer = resolve));

export { offer as offerToPyScript, version };
export const loadPyodide = () => offered;

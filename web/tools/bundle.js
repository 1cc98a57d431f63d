// Bundles the site's scripts and style sheet: bundle.js NODE_MODULES FOLDER
import { readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const [modules, folder] = process.argv.slice(2);
const { build } = createRequire(join(modules, "index.js"))("esbuild");
const web = fileURLToPath(new URL("..", import.meta.url));

const bundle = (name, options) =>
  build({
    absWorkingDir: web,
    nodePaths: [modules],
    outfile: join(folder, name),
    bundle: true,
    minify: true,
    legalComments: "none",
    target: ["chrome112", "firefox113", "safari16.4"],
    define: { "process.env.NODE_ENV": '"production"' },
    ...options,
  });

// PyScript is bundled from its source with three of its modules exchanged: see docs/runtime.md.
const exchangePyScriptParts = {
  name: "exchange-pyscript-parts",
  setup({ onResolve }) {
    const ours = (name) => ({ path: join(web, "js/runtime", name) });
    onResolve({ filter: /^@webreflection\/idb-map/ }, () => ours("pyscript-storage.js"));
    onResolve({ filter: /^\.\/(stdlib|plugins)\.js$/ }, ({ importer }) =>
      importer.includes("@pyscript") ? ours("pyscript-parts.js") : undefined,
    );
    // Editors, terminals, TOML and the package graph: loaded on use, and this page uses none.
    onResolve({ filter: /./ }, ({ kind }) =>
      kind === "dynamic-import" ? { external: true } : undefined,
    );
  },
};

const styleSheets = readdirSync(join(web, "css")).filter((name) => name.endsWith(".css"));

await Promise.all([
  bundle("boot.js", { entryPoints: ["js/boot/index.js"] }),
  bundle("service-worker.js", { entryPoints: ["js/service-worker.js"] }),
  bundle("snapshot.js", { entryPoints: ["js/runtime/snapshot-worker.js"] }),
  bundle("interpreter.js", {
    entryPoints: ["js/runtime/interpreter.js"],
    format: "esm",
    external: ["node:*", "ws"],
    inject: ["js/runtime/pyodide-downloads.js", "js/runtime/wasm-gc.js"],
  }),
  bundle("pyscript.js", {
    entryPoints: ["js/runtime/pyscript.js"],
    alias: { "@pyscript/core": join(modules, "@pyscript/core/src/core.js") },
    format: "esm",
    plugins: [exchangePyScriptParts],
    inject: ["js/runtime/pyscript-observer.js"],
  }),
  bundle("help.css", { entryPoints: ["help/help.css"] }),
  bundle("style.css", {
    stdin: {
      contents: styleSheets.sort().map((name) => `@import "./${name}";`).join("\n"),
      resolveDir: join(web, "css"),
      loader: "css",
    },
  }),
]).catch(() => process.exit(1));

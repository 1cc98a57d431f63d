// What the page loads on use.
import { assetUrl, downloadError, DownloadError, fetchBytes, release, siteUrl } from "./boot/release.js";

export { loadModule } from "./boot/packs.js";

const plotlyDownloads = new Map();
const plotlyBundles = new Map();

/** Download a bundle without running it, which blocks the page. `loadPlotly` reports a failure. */
export function fetchPlotly(kind) {
  if (!plotlyDownloads.has(kind) && !plotlyBundles.has(kind)) {
    const link = { rel: "preload", as: "script", href: assetUrl(`plotly-${kind}.js`) };
    const download = new Promise((settle) =>
      document.head.append(Object.assign(document.createElement("link"), link, { onload: settle, onerror: settle })),
    );
    plotlyDownloads.set(kind, download);
  }
  return plotlyDownloads.get(kind);
}

/** plotly.js for "2d" (cartesian) or "3d" (gl3d) figures. Both can be in use at once. */
export function loadPlotly(kind) {
  if (!plotlyBundles.has(kind)) {
    const loading = new Promise((resolve, reject) => {
      const script = document.createElement("script");
      script.src = assetUrl(`plotly-${kind}.js`);
      // Both bundles take the same global name, so each is picked up the moment it has run.
      script.onload = () => resolve(globalThis.Plotly);
      script.onerror = () => {
        plotlyBundles.delete(kind);
        script.remove();
        reject(downloadError(script.src));
      };
      document.head.append(script);
    });
    plotlyBundles.set(kind, loading);
  }
  return plotlyBundles.get(kind);
}

/** The files of a SCORM package as a Map from path to Uint8Array. `onProgress` gets a fraction. */
export async function siteFiles(onProgress = () => {}) {
  let count = 0;
  const entries = release.scormFiles.map(async (path) => {
    const bytes = await fetchBytes(siteUrl(path));
    onProgress(++count / release.scormFiles.length);
    return [path, bytes];
  });
  const files = new Map(await Promise.all(entries));
  if (!new TextDecoder().decode(files.get("index.html")).includes(release.id)) {
    throw new DownloadError("OLS Lab has been updated since this page opened. Reload it first.");
  }
  return files;
}

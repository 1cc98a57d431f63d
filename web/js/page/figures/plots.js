// Hands Python's figures to plotly, and plotly's clicks back.
import { fetchPlotly, loadPlotly } from "../../assets.js";
import { pause } from "../../pause.js";
import { isMovingView } from "./enlarged.js";
import { refuse, send } from "../events.js";
import { annotate, drawScene, forget, outdateParked, park, prepareScene, revive } from "./scenes.js";
import { expectWork, painted } from "../working.js";

const CONFIG = { displayModeBar: false, showSendToCloud: false, scrollZoom: false, doubleClick: false };
const REST_MILLISECONDS = 60;

/** For each drawn canvas: the version it should show, the one it shows, and its plotly bundle. */
const plots = new Map();
const bundlesRun = new Set();
let figureNamed;
let webgl;

/** `source(name)` gives a plot's latest figure as JSON, which is made only for those drawn. */
export const takeFiguresFrom = (source) => (figureNamed = source);

export function hasWebgl() {
  if (webgl === undefined) {
    const context = document.createElement("canvas").getContext("webgl");
    webgl = Boolean(context);
    context?.getExtension("WEBGL_lose_context")?.loseContext();
  }
  return webgl;
}

/** Figures name their colours as CSS variables. Plotly needs the values that `element` has. */
export function withColours(json, element) {
  const style = getComputedStyle(element);
  const colour = (text, name) => JSON.stringify(style.getPropertyValue(name).trim() || text);
  return JSON.parse(json.replace(/(?<=[:,[])"var\((--[a-z0-9-]+)\)"/g, colour));
}

/** Plotly makes its own clicks from presses, so the second of a double click is noted here. */
let isSecondPress = false;
/** Whether each of the last two presses only woke a 3D plot. Such a tap begins no double click. */
let woke = [];
document.addEventListener("pointerdown", ({ target }) => (woke = [woke.at(-1), target.matches(".solid")]), true);
document.addEventListener("mousedown", ({ detail }) => (isSecondPress = detail === 2 && !woke[0]), true);

function reportClick(canvas, { points: [point] = [] }) {
  const { click, drag, plot: source } = canvas.parentElement.dataset;
  if (!point || drag || isSecondPress || isMovingView()) return;
  if (Number.isInteger(point.customdata)) {
    send({ name: "select", value: String(point.customdata - 1), kind: "click" });
  } else if (click) {
    send({ name: click, kind: "click", source, x: point.x, y: point.y });
  }
}

/** In 3D, plotly reports a click on every frame while the button is down, turning included. */
function listenForClicks(canvas, solid) {
  if (!solid) return canvas.on("plotly_click", (data) => reportClick(canvas, data));
  let hovered = {};
  let down;
  for (const type of ["plotly_hover", "plotly_click"]) canvas.on(type, (data) => (hovered = data));
  canvas.onpointerdown = (event) => (down = event);
  canvas.onpointerup = async ({ target, clientX, clientY }) => {
    if (!down || Math.hypot(clientX - down.clientX, clientY - down.clientY) >= 5) return;
    // Plotly looks under the pointer only when a mouse moves, and says what it found a frame
    // later. A tap has no move, and a quick click is over before that frame.
    hovered = {};
    await painted();
    for (const x of [clientX + 1, clientX]) {
      target.dispatchEvent(new MouseEvent("mousemove", { clientX: x, clientY, bubbles: true }));
    }
    await painted();
    reportClick(canvas, hovered);
  };
}

function release(canvas, plot) {
  const context = canvas.querySelector("canvas")?.getContext("webgl");
  plot.Plotly?.purge(canvas);
  plot.Plotly = undefined;
  forget(canvas);
  // Browsers keep few WebGL contexts, and would otherwise wait for garbage collection.
  context?.getExtension("WEBGL_lose_context")?.loseContext();
}

let line = Promise.resolve();

/** Do `work` after a paint, for one caller a frame, so that many plots never block the page. */
function inTurn(work) {
  const outcome = line.then(async () => {
    const endWork = expectWork("plot");
    await painted();
    return work().finally(endWork);
  });
  line = outcome.catch(() => {});
  return outcome;
}

const canHover = matchMedia("(hover: hover)");

/** Plotly is slow with many markers, and adds to a sketch only what a pointer can do there. */
function isUnneeded(canvas, plot) {
  const area = canvas.parentElement;
  const isIdle = area.matches("[data-drag]") || (canHover.matches && !plot.visited);
  return canvas.toggleAttribute("data-waiting", plot.sketched && area.matches("[data-dense]") && isIdle);
}

/** Bring a plot up to the version that is wanted now. */
async function draw(canvas, plot, Plotly, solid) {
  const [version, start] = [plot.wanted, performance.now()];
  const json = figureNamed(canvas.parentElement.dataset.plot);
  // A drag of another plot leaves this one out, until it ends.
  if (!json) return void (plot.wanted = 0);
  if (plot.Plotly && plot.Plotly !== Plotly) release(canvas, plot);
  const isFirst = !plot.Plotly;
  // From here on, a view that closes must purge plotly before it gives up the WebGL context.
  plot.Plotly = Plotly;
  if (solid && isFirst && !(await prepareScene(Plotly, canvas, withColours(json, canvas), CONFIG))) return release(canvas, plot);
  const size = { width: canvas.clientWidth, height: canvas.clientHeight };
  const sight = solid && canvas.parentElement.dataset.window;
  if (isFirst || json !== plot.json || sight !== plot.sight || size.width !== plot.size.width || size.height !== plot.size.height) {
    const { data, layout } = withColours(json, canvas);
    if (Boolean(layout.scene) !== solid) return release(canvas, plot);
    if (solid) await drawScene(Plotly, canvas, data, { ...layout, ...size }, CONFIG);
    else await Plotly.react(canvas, data, { ...layout, ...size }, CONFIG);
    if (isFirst) listenForClicks(canvas, solid);
    // The first drawing also compiles shaders, so its time says nothing about the next.
    const cost = isFirst ? 0 : performance.now() - start;
    Object.assign(plot, { json, sight, size, cost });
  }
  canvas.removeAttribute("data-stale");
  plot.drawn = version;
}

/** Draw the latest figure, skipping any that were overtaken while drawing. */
async function catchUp(canvas, plot) {
  if (plot.drawing) return;
  plot.drawing = true;
  try {
    while (plot.wanted && plot.drawn !== plot.wanted && plots.has(canvas)) {
      if (isUnneeded(canvas, plot)) return;
      const solid = canvas.parentElement.matches(".solid");
      const awaited = plot.wanted;
      const isDue = () => plots.has(canvas) && plot.wanted && (!plot.sketched || plot.wanted === awaited);
      // A sketch serves until its figure has come to rest. A 3D plot follows at its own pace.
      if (plot.sketched || solid) await pause(solid ? 2 * (plot.cost ?? 0) : REST_MILLISECONDS);
      if (!isDue()) continue;
      const kind = solid ? "3d" : "2d";
      await fetchPlotly(kind);
      await inTurn(async () => {
        const Plotly = await loadPlotly(kind);
        // Running its script is work enough for a frame, and leaves other tasks waiting.
        if (!bundlesRun.has(kind)) await painted().then(painted);
        bundlesRun.add(kind);
        if (!isDue()) return;
        await draw(canvas, plot, Plotly, solid);
        // Painting many points holds up the next frame too, and WebGL the one after that.
        await painted();
        if (solid) await painted();
      });
    }
    if (plot.wanted) canvas.parentElement?.querySelector(".sketch")?.remove();
  } catch (error) {
    if (!plot.failed && plots.has(canvas)) refuse("tell", `A plot could not be drawn. ${error.message}`);
    plot.failed = true;
  } finally {
    plot.drawing = false;
  }
}

document.addEventListener("pointerover", ({ target }) => {
  const canvas = target.closest("[data-dense]")?.querySelector("[data-waiting]");
  if (canvas) catchUp(canvas, Object.assign(plots.get(canvas), { visited: true }));
});

function redraw(canvas) {
  const plot = plots.get(canvas);
  plot.drawn = plot.json = undefined;
  catchUp(canvas, plot);
}

const resizing = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    const size = plots.get(target)?.size;
    if (size && (size.width !== target.clientWidth || size.height !== target.clientHeight)) redraw(target);
  }
});
matchMedia("(prefers-color-scheme: dark)").onchange = () => (outdateParked(), [...plots.keys()].forEach(redraw));

/** Draw the versions in `figures`, by plot name. Resolves when every plot shows something. */
export function drawFigures(figures) {
  for (const [canvas, plot] of plots) {
    if (canvas.isConnected) continue;
    plots.delete(canvas);
    resizing.unobserve(canvas);
    park(canvas, plot, release);
  }
  const awaited = [];
  for (const area of document.querySelectorAll("[data-plot]")) {
    const wanted = figures[area.dataset.plot];
    if (wanted === undefined) continue;
    if (!plots.has(area.querySelector(".canvas"))) plots.set(...revive(area.querySelector(".canvas"), release));
    const canvas = area.querySelector(".canvas");
    resizing.observe(canvas);
    annotate(canvas);
    const sketched = Boolean(area.querySelector(".sketch"));
    const drawing = catchUp(canvas, Object.assign(plots.get(canvas), { wanted, sketched, visited: area.matches(":hover") }));
    if (!sketched) awaited.push(drawing);
  }
  return Promise.all(awaited);
}

document.addEventListener("keydown", (event) => {
  // A hover label can be dismissed without moving the pointer.
  if (event.key === "Escape") plots.forEach(({ Plotly }, canvas) => Plotly?.Fx.unhover(canvas));
});

// 3D plots: fitting the scene to its box, turning it, and keeping it alive between views.
import { behind, inFront, leftmost, svg, widthOf } from "./overlay.js";
import { painted } from "../working.js";

const TURN = Math.PI / 12;
const MOST_PARKED = 2;
const PREPARED_SIZE = { width: 32, height: 32 };
/** Pixels kept free for labels. The upright axis's own are added on the left. */
const ROOM = { top: 30, right: 14, bottom: 34, left: 12 };

/** For each 3D canvas: its plotly, the scene as Python set it up, and what its overlay shows. */
const scenes = new WeakMap();
/** By plot name, the canvases and plots of views that have closed. */
const parked = new Map();

const glOf = (canvas) => canvas._fullLayout?.scene?._scene?.glplot;
const listed = ({ x = 0, y = 0, z = 0 }) => [x, y, z];
const named = ([x, y, z]) => ({ x, y, z });
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const plus = (a, b, times = 1) => [0, 1, 2].map((k) => a[k] + times * b[k]);
const sizeOf = (canvas) => [canvas.clientWidth, canvas.clientHeight];

/** The picture's right and up for a viewer in this direction. */
function bearings([x, y, z]) {
  const [around, above] = [Math.atan2(y, x), Math.atan2(z, Math.hypot(x, y))];
  const [cos, sin] = [Math.cos(around), Math.sin(around)];
  return { around, above, right: [-sin, cos, 0], up: [-cos * Math.sin(above), -sin * Math.sin(above), Math.cos(above)] };
}

/** From shares of the box to pixels. In plotly's parallel projection the picture is 2 units high. */
function projector(eye, centre, box, [width, height]) {
  const { right, up } = bearings(plus(eye, centre, -1));
  return (shares) => {
    const place = shares.map((share, k) => (share - 0.5) * box[k] - centre[k]);
    return [(width + height * dot(place, right)) / 2, (height - height * dot(place, up)) / 2];
  };
}

/** The camera and box that show the scene from Python's direction, as large as its labels allow. */
function fittedTo({ axes, outline }, { camera, aspectratio }, [width, height], [zoom, offLeft, offTop] = [1, 0, 0]) {
  const [eye, box] = [listed(camera.eye), listed(aspectratio)];
  const left = ROOM.left + Math.max(widthOf("00000"), ...axes[2].ticks.map(([, text]) => widthOf(text)));
  const project = projector(eye, [0, 0, 0], box, [0, height]);
  const pixels = [...outline, [...leftmost(project), 1]].map(project);
  const [[west, east], [north, south]] = [0, 1].map((k) => [Math.min, Math.max].map((end) => end(...pixels.map((at) => at[k]))));
  const across = (width - left - ROOM.right) / (east - west);
  const down = (height - ROOM.top - ROOM.bottom) / (south - north);
  const scale = Math.max(Math.min(across, down), 0.1);
  const { right, up } = bearings(eye);
  const rightwards = (scale * (west + east) - left + ROOM.right) / height;
  const upwards = (scale * (height - north - south) + ROOM.top - ROOM.bottom) / height;
  const [panRight, panDown] = [offLeft, offTop].map((share) => 2 * share + 1 / zoom - 1);
  const centre = plus(plus([0, 0, 0], right, zoom * (rightwards + (panRight * width) / height)), up, zoom * (upwards - panDown));
  return {
    camera: { ...camera, eye: named(plus(centre, eye, zoom)), center: named(centre) },
    aspectratio: named(box.map((side) => side * scale * zoom)),
  };
}

/** The same for a plot on the page, which shows only a part when it is enlarged and zoomed. */
function fitted(canvas, home) {
  const { overlay, window: sight } = canvas.parentElement.dataset;
  return fittedTo(JSON.parse(overlay), home, sizeOf(canvas), sight?.split(" ").map(Number));
}

/** The eye of `camera`, moved to look from `direction` and from as far away. */
function eyeFrom(direction, { eye, center }) {
  const distance = Math.hypot(...plus(listed(eye), listed(center), -1));
  return named(plus(listed(center), direction, distance / Math.hypot(...direction)));
}

/** For a picture of this size seen from `direction`: plotly's view, and the layers around it. */
export function stillScene(overlay, home, direction, size) {
  const eye = direction ? eyeFrom(listed(direction), { eye: home.camera.eye, center: {} }) : home.camera.eye;
  const view = fittedTo(overlay, { ...home, camera: { ...home.camera, eye } }, size);
  const project = projector(...[view.camera.eye, view.camera.center, view.aspectratio].map(listed), size);
  const near = [eye.x, eye.y].map((part) => Number(part > 0));
  return { view, layers: [behind(overlay, project, near, size), inFront(overlay, project, size)] };
}

/** Where the user has turned a scene to: the eye's offset from what it looks at. */
export function directionOf(canvas) {
  const camera = glOf(canvas)?.camera;
  return camera && named(plus(camera.eye, camera.center, -1));
}

/** Bring the overlay into line with Python's latest and with the camera. It needs no WebGL frame. */
export function annotate(canvas) {
  const [scene, gl, json] = [scenes.get(canvas), glOf(canvas), canvas.parentElement?.dataset.overlay];
  if (!scene?.layers || !gl || !json) return;
  const view = [[...gl.camera.eye], [...gl.camera.center], [...gl.aspect], scene.size];
  const shown = `${view} ${json}`;
  if (shown === scene.shown) return;
  scene.shown = shown;
  const [overlay, project] = [JSON.parse(json), projector(...view)];
  const near = [0, 1].map((k) => Number(view[0][k] > view[1][k]));
  const axes = `${view} ${JSON.stringify(overlay.axes)}`;
  if (axes !== scene.axes) scene.layers[0].replaceChildren(...behind(overlay, project, near, scene.size));
  scene.axes = axes;
  scene.layers[1].replaceChildren(...inFront(overlay, project, scene.size));
}

/**
 * A WebGL context and the shaders of each type of trace are slow to make, so each gets frames of its
 * own, small and out of sight. Gives whether the canvas is still a 3D plot's by then.
 */
export async function prepareScene(Plotly, canvas, { data, layout }, config) {
  if (!layout.scene) return false;
  const counts = data.flatMap(({ type }, k) => (data.findIndex((each) => each.type === type) === k ? k + 1 : []));
  const emptyScene = [{ type: "scatter3d", x: [], y: [], z: [] }];
  canvas.setAttribute("data-stale", "");
  for (const traces of [[], emptyScene, ...counts.map((count) => data.slice(0, count))]) {
    await Plotly.react(canvas, traces, { ...layout, ...PREPARED_SIZE }, config);
    await painted();
    await painted();
    if (!canvas.isConnected || !canvas.parentElement.matches(".solid")) return false;
  }
  return true;
}

/** `Plotly.react` for a 3D figure, which stays turned as the user left it. */
export async function drawScene(Plotly, canvas, data, layout, config) {
  const scene = scenes.get(canvas) ?? {};
  const [home, gl] = [{ ...layout.scene }, glOf(canvas)];
  const view = fitted(canvas, home);
  const isTurned = gl && scene.isTurned && JSON.stringify(home.camera) === JSON.stringify(scene.home.camera);
  if (isTurned) view.camera.eye = eyeFrom(listed(directionOf(canvas)), view.camera);
  scenes.set(canvas, Object.assign(scene, { Plotly, home, isTurned, size: sizeOf(canvas) }));
  await Plotly.react(canvas, data, { ...layout, scene: { ...home, ...view } }, config);
  if (!scene.layers) {
    scene.layers = [0, 1].map(() => svg("svg", { class: "overlay" }));
    canvas.prepend(scene.layers[0]);
    canvas.append(scene.layers[1]);
  }
  if (glOf(canvas) && glOf(canvas) !== scene.gl) {
    scene.gl = glOf(canvas);
    const { onrender } = glOf(canvas);
    glOf(canvas).onrender = () => (onrender(), annotate(canvas));
    canvas.on("plotly_relayouting", () => (scene.isTurned = true));
  }
  canvas.removeAttribute("data-stale");
  annotate(canvas);
}

function turn(canvas, direction) {
  const scene = scenes.get(canvas);
  if (!scene || !glOf(canvas)) return;
  const { camera, aspectratio } = fitted(canvas, scene.home);
  scene.isTurned = direction !== "home";
  if (!scene.isTurned) return scene.Plotly.relayout(canvas, { "scene.camera": camera, "scene.aspectratio": aspectratio });
  let { around, above } = bearings(listed(directionOf(canvas)));
  around += TURN * ({ left: 1, right: -1 }[direction] ?? 0);
  above = Math.max(-1.5, Math.min(1.5, above + TURN * ({ up: 1, down: -1 }[direction] ?? 0)));
  const towards = [Math.cos(above) * Math.cos(around), Math.cos(above) * Math.sin(around), Math.sin(above)];
  scene.Plotly.relayout(canvas, { "scene.camera": { ...camera, eye: eyeFrom(towards, camera) } });
}

document.addEventListener("click", ({ target }) => {
  if (target.dataset.turn) turn(target.closest("figure").querySelector(".canvas"), target.dataset.turn);
});
document.addEventListener("keydown", (event) => {
  if (!event.target.matches(".plot.solid") || !/^(Arrow|Home)/.test(event.key)) return;
  event.preventDefault();
  turn(event.target.querySelector(".canvas"), event.key.replace("Arrow", "").toLowerCase());
});

/** Out of the page a scene has no size. If it noticed, it would redraw now and on its return. */
function setAwake(gl, isAwake) {
  gl.autoResize = isAwake;
  gl.camera.awakeTick ??= gl.camera.tick;
  gl.camera.tick = isAwake ? gl.camera.awakeTick : () => false;
}

/** A WebGL context and its shaders are slow to make, so a closed view's scene is kept for its return. */
export function park(canvas, plot, release) {
  const gl = glOf(canvas);
  if (!gl || !scenes.get(canvas)?.layers) return release(canvas, plot);
  setAwake(gl, false);
  if (parked.has(canvas.id)) release(...parked.get(canvas.id));
  parked.set(canvas.id, [canvas, plot]);
  for (const [id, each] of [...parked].slice(0, -MOST_PARKED)) {
    parked.delete(id);
    release(...each);
  }
}

/** Put any kept scene in the place of the empty canvas `fresh`. Gives the canvas and its plot. */
export function revive(fresh, release) {
  const [canvas, plot] = parked.get(fresh.id) ?? [];
  parked.delete(fresh.id);
  if (!canvas) return [fresh, {}];
  if (!fresh.parentElement.matches(".solid") || (glOf(canvas)?.gl.isContextLost() ?? true)) {
    release(canvas, plot);
    return [fresh, {}];
  }
  fresh.replaceWith(canvas);
  setAwake(glOf(canvas), true);
  // It is hidden until it is known to show the figure that is wanted now.
  canvas.setAttribute("data-stale", "");
  return [canvas, Object.assign(plot, { drawn: undefined, cost: 0 })];
}

/** Make kept scenes redraw on their return, as after a change of colours. */
export const outdateParked = () => parked.forEach(([, plot]) => (plot.json = undefined));

/** A canvas that plotly has been purged from has no use for its overlay. */
export function forget(canvas) {
  scenes.get(canvas)?.layers?.forEach((layer) => layer.remove());
  scenes.delete(canvas);
  canvas.removeAttribute("data-stale");
}

// A live WebGL context keeps a page that has gone in memory, with its Python and its table.
addEventListener("pagehide", ({ persisted }) => {
  if (persisted) return;
  for (const canvas of [...document.querySelectorAll(".solid .canvas"), ...[...parked.values()].map(([kept]) => kept)]) {
    glOf(canvas)?.gl.getExtension("WEBGL_lose_context")?.loseContext();
  }
});

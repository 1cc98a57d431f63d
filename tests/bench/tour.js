// Uses the page as a visitor would, and times each step. Times are in milliseconds.
const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
const find = (selector) => document.querySelector(selector);
const signs = () => find("#working").getAnimations().map(({ id }) => id);
const isWorking = () => signs().includes("event") || Boolean(find("#progress:not([hidden])"));
const isBlank = (plot) => !plot.querySelector(".sketch, .main-svg");

/**
 * `shown` runs to the frame with the results and every flat plot. Until plotly has drawn everything
 * too, `stall` is the longest wait for a frame, and `blocked` the longest with no sign of work.
 */
async function time(act, selector = "body") {
  const start = await act();
  let [last, signed, blocked, stall, quiet, shown] = [start, false, 0, 0, 0];
  while (quiet < 4) {
    const isDrawing = signed || find(".sketch + .canvas:not([data-waiting]), .solid .canvas:empty, [data-stale]");
    quiet = shown && !isDrawing ? quiet + 1 : 0;
    await new Promise(requestAnimationFrame);
    stall = Math.max(stall, performance.now() - last);
    if (!signed) blocked = Math.max(blocked, performance.now() - last);
    const wasSigned = signed;
    [last, signed] = [performance.now(), isWorking() || signs().length > 0];
    if (!isWorking() && find(selector) && ![...document.querySelectorAll(".plot:not(.solid)")].some(isBlank)) {
      await new Promise((resolve) => setTimeout(resolve));
      shown ??= performance.now() - start;
      // A sign stays on the screen until the frame without it is ready.
      if (wasSigned && !signed) {
        stall = Math.max(stall, performance.now() - last);
        last = performance.now();
      }
    }
    if (last - start > 60_000) throw new Error(`Waited a minute for ${selector}`);
  }
  return { shown, blocked, stall };
}

const doing = (work) => async () => {
  await frame();
  const start = performance.now();
  work();
  return start;
};

const chosen = () =>
  new Promise((resolve) => addEventListener("input", ({ timeStamp }) => resolve(timeStamp), { once: true }));

/** Move the pointer once a frame across a plot. Gives the frames a second. */
async function drag(selector, frames) {
  const plot = find(selector);
  const { x, y, width } = globalThis.pressed;
  const start = performance.now();
  for (let count = 0; count < frames; count++) {
    const place = { clientX: x + (width / 8) * Math.sin(count / 9), clientY: y + (count % 40) };
    plot.dispatchEvent(new PointerEvent("pointermove", place));
    await new Promise(requestAnimationFrame);
  }
  return (1000 * frames) / (performance.now() - start);
}

/** The longest wait for a frame in each of the steps of a first 3D plot that plotly cannot cut. */
async function plotlyAlone(src) {
  const plot = document.body.appendChild(document.createElement("div"));
  const draw = (trace) => () => Plotly.react(plot, [trace], { width: 32, height: 32, margin: { t: 0, r: 0, b: 0, l: 0 }, scene });
  const scene = Object.fromEntries(["xaxis", "yaxis", "zaxis"].map((axis) => [axis, { visible: false }]));
  const script = () => new Promise((onload) => document.head.append(Object.assign(document.createElement("script"), { src, onload })));
  const stalls = [];
  for (const step of [script, draw({ type: "scatter3d", x: [], y: [], z: [] }), draw({ type: "surface", z: [[0, 1], [1, 0]], showscale: false })]) {
    const id = `step-${stalls.length}`;
    stalls.push((await time(doing(() => step().then(() => (plot.id = id))), `#${id}`)).stall);
  }
  return stalls;
}

addEventListener("pointerdown", ({ clientX, clientY, target }) => {
  globalThis.pressed = { x: clientX, y: clientY, width: target.clientWidth };
});

globalThis.tour = {
  drag,
  plotlyAlone,
  watch: (selector) => time(() => performance.now(), selector),
  /** `tour.opened` times the next choice of a file. */
  awaitFile(selector) {
    this.opened = time(chosen, selector);
  },
  press: (control, selector) => time(doing(() => find(control).click()), selector),
  type: (control, value) =>
    time(doing(() => Object.assign(find(control), { value }).dispatchEvent(new Event("input", { bubbles: true })))),
};

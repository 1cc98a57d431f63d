// The sign of work. Browsers animate opacity and transforms while the page is blocked, so it can
// be set off a frame ahead, show only if the work lasts, and keep moving until the work ends.

const sign = Object.assign(document.createElement("div"), { id: "working" });
const runner = sign.appendChild(document.createElement("span")).appendChild(document.createElement("i"));
sign.setAttribute("aria-hidden", "true");
document.body.append(sign);

export const prefersStill = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Resolves once the next frame has been painted. */
export const painted = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));

/** Call this a frame before work that may block, and what it returns afterwards. */
export function expectWork(id) {
  const appearing = sign.animate({ opacity: [0, 1] }, { id, duration: 150, easing: "step-end", fill: "forwards" });
  const sweep = { duration: 700, direction: "alternate", iterations: Infinity, easing: "ease-in-out" };
  const moving = !prefersStill() && runner.animate({ transform: ["none", "translateX(200%)"] }, sweep);
  return () => [appearing, moving].forEach((animation) => animation && animation.cancel());
}

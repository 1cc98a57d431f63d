// Puts Python's HTML on the page, changing only what differs so that focus and scrolling stay.
import { Idiomorph } from "idiomorph";
import { announce, announcer } from "./announcer.js";
import { stepAside } from "../boot/status.js";
import { fieldBeingTyped } from "./controls.js";
import { coverPage } from "./figures/enlarged.js";
import { setHeavy } from "./events.js";
import { isResting, keepFocus, markFocus } from "./focus.js";
import { keypad, placeKeypad } from "./keypad.js";
import { followLesson } from "./lesson.js";
import { previewScene } from "./figures/pictures.js";
import { drawFigures } from "./figures/plots.js";
import { offerFullScreen } from "./present.js";
import { measureBars } from "./sight.js";

const root = document.documentElement;

const CONTROLS = "input, textarea, option";

/** Whether a control still holds what its attributes say. */
const isAsDrawn = (control) =>
  control.localName === "option"
    ? control.selected === control.defaultSelected
    : control.checked === control.defaultChecked && control.value === control.defaultValue;

const isSame = (node, fresh) =>
  node.isEqualNode(fresh) && !node.matches?.(CONTROLS) && [...(node.querySelectorAll?.(CONTROLS) ?? [])].every(isAsDrawn);

const callbacks = {
  beforeNodeMorphed: (node, fresh) => !node.matches?.(".canvas, [data-choosing]") && !isSame(node, fresh),
  // A sketch stays until plotly has caught up with it.
  beforeNodeRemoved: (node) => node !== announcer && node !== keypad && !node.matches?.(".plot > .sketch"),
  beforeAttributeUpdated: (name, node) =>
    !(name === "value" && node === fieldBeingTyped()) &&
    !(name === "inputmode" && node === document.activeElement) &&
    name !== "inert" &&
    !(name === "open" && node.localName === "dialog") &&
    !(name === "tabindex" && isResting(node)),
};

function morph(html) {
  const template = Object.assign(document.createElement("template"), { innerHTML: html });
  const fresh = template.content.firstElementChild;
  const present = document.getElementById(fresh.id);
  if (present) Idiomorph.morph(present, fresh, { callbacks });
}

export function show(json) {
  const { parts, figures, announcement, focus, heavy } = JSON.parse(json);
  const focused = markFocus();
  // A section's toggle event comes a moment after the click, and a redraw must not undo the click.
  const toggled = [...document.querySelectorAll("details[data-name]")]
    .filter((section) => section.open !== "open" in section.dataset)
    .map((section) => [section, section.open]);
  parts.forEach(morph);
  for (const [section, open] of toggled) section.open = open;
  document.getElementById("app").hidden = false;
  setHeavy(heavy);
  if (parts[0]?.startsWith('<div id="page"')) {
    document.title = document.getElementById("page").dataset.title ?? document.title;
    coverPage();
    previewScene();
    measureBars();
  }
  offerFullScreen();
  keepFocus(focused, focus);
  if (keypad.isConnected) placeKeypad();
  followLesson();
  announce(announcement);
  const drawn = drawFigures(figures);
  if (root.dataset.state === "live") return;
  root.removeAttribute("data-prerender");
  if (document.querySelector(".view")) drawn.then(() => (root.dataset.state = "live"));
  else stepAside();
}

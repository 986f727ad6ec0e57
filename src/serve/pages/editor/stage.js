// The card at full size, with its guides and the selected layer's handles.

import { faultView, fill, find, html, part, svg } from "../dom.js";
import { MM, rounded, scaleOf } from "./geometry.js";
import { allSelected, boxesOf, canEdit, on, refresh, selectedBox, state } from "./session.js";

/** @typedef {import("./shapes.js").Box} Box */

const MARGIN_PIXELS = 22;
const GRIPS = [[0, -1], [-1, 0], [1, 0], [0, 1], [-1, -1], [1, -1], [-1, 1], [1, 1]];
export const stage = part("stage");
const [overlay, guides] = [find("overlay", SVGSVGElement), find("guides", HTMLInputElement)];

export const view = {
  zoom: 1,
  /** Pixels to a point. */
  scale: 1,
  /** @type {Box | undefined} */
  hovered: undefined,
  /** Where the pointer has taken the selected box, ahead of its picture. @type {Box | undefined} */
  dragged: undefined,
  /** What it has snapped to, across and down. @type {(number | undefined)[]} */
  lines: [],
};

/** @param {{clientX: number, clientY: number}} pointer */
export function onCard({ clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(overlay.getScreenCTM()?.inverse());
  return { x, y };
}

/** @param {Box} box @param {string} look @param {import("../dom.js").Child[]} more */
function outline({ frame: [x, y, width, height], to_card: toCard }, look, more = []) {
  return svg("g", { class: look, transform: `matrix(${toCard})` }, svg("rect", { x, y, width, height }), more);
}

/** @param {Box} box */
function handles(box) {
  const [[left, top, width, height], side] = [box.frame, 9 / view.scale / scaleOf(box)];
  // A small box must keep some room to be dragged by.
  const [across, down] = [width, height].map((length) => Math.max(length / 2, side * 1.4));
  return GRIPS.map(([i, j]) => svg("rect", {
    class: "handle", "data-grip": `${i},${j}`, width: side, height: side, rx: side / 4,
    x: left + width / 2 + i * across - side / 2, y: top + height / 2 + j * down - side / 2,
  }));
}

/** @param {Box} box @param {import("./shapes.js").Drawn} drawn */
function measures(box, { width, height, bleed }) {
  const [x, y, across, down] = box.frame.map((points) => rounded((points * scaleOf(box)) / MM, 10));
  const place = { x: width / 2, y: height + bleed + 15 / view.scale, "font-size": 12 / view.scale };
  return svg("text", place, `${x}, ${y}  ·  ${across} × ${down} mm`);
}

export function drawOverlay() {
  if (!state.drawn) return;
  const { width, height, bleed, trim_path: trim, safe_path: safe } = state.drawn;
  const [across, down, box] = [width + 2 * bleed, height + 2 * bleed, view.dragged ?? selectedBox()];
  const [snapX, snapY] = view.lines;
  overlay.setAttribute("viewBox", `${-bleed} ${-bleed} ${across} ${down}`);
  fill(overlay,
    svg("path", { class: guides.checked ? "bleed" : "cut",
      d: `M${-bleed - 1} ${-bleed - 1}h${across + 2}v${down + 2}h${-across - 2}z${trim}` }),
    guides.checked && [svg("path", { class: "trim", d: trim }), svg("path", { class: "safe", d: safe })],
    view.hovered && view.hovered.layer !== state.selected && outline(view.hovered, "hovered"),
    boxesOf(state.selected).filter((copy) => copy !== selectedBox()).slice(0, 50).map((copy) => outline(copy, "copy")),
    allSelected().filter((name) => name !== box?.layer).flatMap((name) => boxesOf(name).slice(0, 1))
      .map((it) => outline(it, "selected")),
    snapX !== undefined && svg("path", { class: "snap", d: `M${snapX} ${-bleed}v${down}` }),
    snapY !== undefined && svg("path", { class: "snap", d: `M${-bleed} ${snapY}h${across}` }),
    box && [outline(box, "halo"), outline(box, "selected", canEdit() && state.along.length === 0 ? handles(box) : [])],
    view.dragged && measures(view.dragged, state.drawn));
}

let resizing = 0;

function draw() {
  const { drawn, picture, failure } = state;
  part("proof").hidden = !drawn;
  part("broken").hidden = !failure;
  fill(part("broken"), failure?.view());
  if (!drawn) return;
  const [across, down] = [drawn.width + 2 * drawn.bleed, drawn.height + 2 * drawn.bleed];
  const [wide, high] = [stage.offsetWidth, stage.offsetHeight].map((room) => Math.max(room - 2 * MARGIN_PIXELS, 100));
  view.scale = view.zoom * Math.min(wide / across, high / down);
  Object.assign(part("proof").style, { width: `${across * view.scale}px`, height: `${down * view.scale}px` });
  if (part("picture").firstChild !== picture) fill(part("picture"), picture);
  drawOverlay();
  const pixels = Math.min(Math.round(down * view.scale * devicePixelRatio), 2400);
  if (pixels === state.pixels) return;
  state.pixels = pixels;
  clearTimeout(resizing);
  resizing = setTimeout(refresh, 100);
}

function showWarnings() {
  const faults = state.drawn?.faults ?? [];
  const brief = faults.slice(0, 2).map((fault) => faultView({ ...fault, places: [] }));
  fill(part("warnings"), brief, faults.length > 2 && html("p", { class: "soft" }, `and ${faults.length - 2} more`));
}

/** @param {number} by */
function zoom(by) {
  const middle = () => selectedBox() ? overlay.querySelector(".selected") : overlay;
  view.zoom = Math.min(Math.max(view.zoom * by, 1), 4);
  draw();
  middle()?.scrollIntoView({ block: "center", inline: "center" });
}

on(["drawn"], () => (draw(), showWarnings()));
on(["selection"], drawOverlay);
new ResizeObserver(draw).observe(stage, { box: "border-box" });
guides.addEventListener("change", drawOverlay);
part("zoom-in").addEventListener("click", () => zoom(1.5));
part("zoom-out").addEventListener("click", () => zoom(1 / 1.5));

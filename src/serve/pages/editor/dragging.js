// Selects, moves and resizes layers with the pointer, and nudges them with the arrow keys.

import { find, part } from "../dom.js";
import { MM, boxesAt, changeOf, depthIn, moveOf, snapLines, snapped } from "./geometry.js";
import {
  allSelected, boxesOf, canEdit, everyLayer, giveUp, lineOf, save, select, selectToo, selectedBox, state, tryOut,
} from "./session.js";
import { drawOverlay, onCard, stage, view } from "./stage.js";

/** @typedef {import("./shapes.js").Box} Box */
/** @typedef {import("./geometry.js").Point} Point */

const SNAP_PIXELS = 5;
/** A press that moves less is a click. */
const CLICK_PIXELS = 4;
/** Nudges that follow each other this quickly are one step to undo. */
const NUDGE_MS = 400;

/**
 * @typedef {object} Drag
 * @property {Box} box
 * @property {Point} from
 * @property {number[]} [grip]
 * @property {number[][]} lines To snap to.
 * @property {Box} [under] What is selected if this turns out to be a click.
 * @property {boolean} joins Whether a click adds that to the selection.
 * @property {boolean} hasMoved
 */

/** @type {Drag | undefined} */
let drag;
/** @type {{box: Box, step: Point, timer: number} | undefined} */
let nudging;

/** @param {Box} box */
const heightOf = (box) => everyLayer().findIndex(({ name }) => name === box.layer);
/** @param {Box} box */
const isArt = (box) => Boolean(lineOf(box.layer).at(-1)?.keys.src?.columns.length);
/** @param {Box} box @param {string} group */
const isWithin = (box, group) => lineOf(box.layer).some(({ name }) => name === group);

/** The likeliest first. @param {Point} point */
export const under = (point) => (state.drawn ? boxesAt(state.drawn, point, 4 / view.scale, heightOf, isArt) : []);

/** @param {Box | undefined} box */
const selectBox = (box) => select(box?.layer ?? "", box ? boxesOf(box.layer).indexOf(box) : 0);

/** A selected layer keeps the pointer from what is inside it or behind it. @param {Point} point */
function toDrag(point) {
  const [[first], held] = [under(point), selectedBox()];
  const keeps = held && depthIn(held, point) >= 0 && first?.layer !== held.layer
    && (!first || isWithin(first, held.layer) || heightOf(first) < heightOf(held));
  return keeps ? held : first;
}

/** @param {Box} box @param {Point} step @param {number[]} [grip] */
function showChange(box, step, grip, keepsShape = false) {
  const change = changeOf(box, step, grip, keepsShape);
  view.dragged = { ...box, frame: box.frame.map((length, index) => length + change[index]) };
  const others = allSelected().filter((name) => name !== box.layer).flatMap((name) => boxesOf(name).slice(0, 1));
  // What is inside a selected group moves with it already.
  const [first, ...rest] = [box, ...others]
    .filter((it) => !allSelected().some((name) => name !== it.layer && isWithin(it, name)))
    .map((it) => moveOf(it, changeOf(it, step, grip, keepsShape)));
  tryOut({ ...first, along: rest.map(({ layer, by }) => [layer, by]) });
  drawOverlay();
}

/** Saves what is on trial or, if not `keeps`, puts it back. */
export async function endDrag(keeps = true) {
  if (!drag?.hasMoved && !nudging) return void (drag = undefined);
  clearTimeout(nudging?.timer);
  const [edit, shown] = [state.trial, view.dragged];
  [drag, nudging, view.lines] = [undefined, undefined, []];
  await (keeps && edit?.by.some(Boolean) ? save(edit) : giveUp());
  if (view.dragged === shown) view.dragged = undefined;
  drawOverlay();
}

export const isDragging = () => Boolean(drag?.hasMoved || nudging);

/** @param {number} x @param {number} y In millimetres. */
export function nudge(x, y) {
  const box = nudging?.box ?? view.dragged ?? selectedBox();
  if (!box || drag || !canEdit()) return;
  clearTimeout(nudging?.timer);
  const step = { x: (nudging?.step.x ?? 0) + x * MM, y: (nudging?.step.y ?? 0) + y * MM };
  nudging = { box, step, timer: setTimeout(endDrag, NUDGE_MS) };
  showChange(box, step);
}

stage.addEventListener("pointerdown", (event) => {
  const isOnScrollBar = event.target === stage
    && Math.max(event.offsetX - stage.clientWidth, event.offsetY - stage.clientHeight) >= 0;
  if (event.button !== 0 || !state.drawn || isOnScrollBar) return;
  // This also finishes a field that was being typed in.
  stage.focus({ preventScroll: true });
  const from = onCard(event);
  const grip = event.target instanceof SVGElement ? event.target.dataset.grip?.split(",").map(Number) : undefined;
  const layers = under(from).filter((box, index, all) => all.findIndex(({ layer }) => layer === box.layer) === index);
  const next = layers[(layers.findIndex(({ layer }) => layer === state.selected) + 1) % layers.length];
  const digs = event.ctrlKey || event.metaKey;
  const box = grip ? selectedBox() : digs ? next : toDrag(from);
  const joins = event.shiftKey && !grip && !digs && Boolean(state.selected);
  if (!joins && !(box && state.along.length > 0 && allSelected().includes(box.layer))) selectBox(box);
  if (!box) return;
  const still = state.drawn.boxes.filter((other) =>
    ![box.layer, ...allSelected()].some((name) => isWithin(other, name)));
  drag = { box, from, grip, lines: snapLines(state.drawn, still), under: grip || digs ? box : layers[0], joins,
    hasMoved: false };
  stage.setPointerCapture(event.pointerId);
});

stage.addEventListener("pointermove", (event) => {
  if (!state.drawn) return;
  const point = onCard(event);
  if (!drag) {
    const [hovered] = under(point);
    stage.classList.toggle("movable", canEdit() && Boolean(toDrag(point)));
    if (hovered === view.hovered) return;
    view.hovered = hovered;
    drawOverlay();
    return;
  }
  const { box, from, grip, lines } = drag;
  const step = { x: point.x - from.x, y: point.y - from.y };
  drag.hasMoved ||= canEdit() && Math.hypot(step.x, step.y) * view.scale > CLICK_PIXELS;
  if (!drag.hasMoved) return;
  if (!allSelected().includes(box.layer)) selectBox(box);
  if (event.shiftKey && !grip) step[Math.abs(step.x) > Math.abs(step.y) ? "y" : "x"] = 0;
  const reach = find("snap", HTMLInputElement).checked && !event.altKey ? SNAP_PIXELS / view.scale : 0;
  const rest = snapped(box, step, lines, reach, grip);
  [view.lines, view.hovered] = [rest.lines, undefined];
  showChange(box, rest.step, grip, event.shiftKey);
});

stage.addEventListener("pointerup", () => {
  const clicked = drag && !drag.hasMoved && drag.under;
  if (clicked && drag?.joins) selectToo(clicked.layer);
  else if (clicked && state.drawn?.boxes.includes(clicked)) selectBox(clicked);
  endDrag();
});
stage.addEventListener("pointercancel", () => endDrag(false));
stage.addEventListener("pointerleave", () => {
  view.hovered = undefined;
  drawOverlay();
});
stage.addEventListener("dblclick", () => part("inspector").querySelector("textarea")?.select());
// Whatever is clicked next may depend on the nudges.
addEventListener("pointerdown", () => nudging && endDrag(), { capture: true });

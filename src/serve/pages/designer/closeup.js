// One card at full size: both sides under their guides, with its row and its warnings.

import { ask, load } from "../api.js";
import { faultView, fill, find, html, openDialog, part, svg } from "../dom.js";

/** @typedef {import("./main.js").Card} Card */
/** @typedef {import("../editor/shapes.js").Proof} Proof */
/** @typedef {Proof & {size: string, boxes: {label: string, bounds: number[]}[]}} Guides */

const dialog = find("closeup", HTMLDialogElement);

/** @type {import("./main.js").Game | undefined} */
let game;
/** The cards that the arrows step through. @type {Card[]} */
let cards = [];
let shown = "";

/** @param {import("./main.js").Game} nextGame @param {Card[]} nextCards */
export function followCloseup(nextGame, nextCards) {
  [game, cards] = [nextGame, nextCards];
  if (dialog.open) show(shown);
}

/** It is a step in the browser's history, so that Back closes it. @param {string} id */
export function openCloseup(id) {
  history.pushState({ card: id }, "");
  show(id);
}

/** @param {string} id */
function show(id) {
  const isWanted = (/** @type {Card} */ each) => each.id === id;
  const card = cards.find(isWanted) ?? game?.cards.find(isWanted);
  if (!game || !card) return dialog.close();
  shown = id;
  const [headings, place] = [game.tables[card.table], cards.indexOf(card) + 1];
  const copies = card.copies === 1 ? "1 copy" : `${card.copies} copies`;
  const held = card.deck ? `${copies} in ${card.deck}` : copies;
  part("closeup-name").textContent = card.name || card.id;
  part("closeup-place").textContent = place > 0 ? `${place} of ${cards.length}` : "";
  part("closeup-facts").textContent = `Row ${card.row} · ${held} · id ${card.id}`;
  fill(part("closeup-faults"), [...game.errors, ...card.warnings].map(faultView));
  fill(part("cells"), card.cells.flatMap((cell, index) =>
    cell ? [html("dt", {}, headings[index]), html("dd", { dir: "auto" }, cell)] : []));
  if (!dialog.open) fill(part("stage"));
  load(part("stage"), () => Promise.all([side("Face", card.picture), side("Back", card.back)]));
  openDialog(dialog);
}

/** @param {string} name @param {string} hash */
async function side(name, hash) {
  const image = html("img", { src: `/pictures/${hash}/large.jpg` });
  /** @type {[Guides, unknown]} */
  const [guides] = await Promise.all([ask(`guides/${hash}`), image.decode().catch(() => {})]);
  const [across, down] = [guides.width + 2 * guides.bleed, guides.height + 2 * guides.bleed];
  image.alt = `${name}: ${guides.text}`;
  const figure = html("figure", {},
    html("div", { class: "proof" }, image, overlay(guides, across, down)),
    html("figcaption", { class: "soft" }, `${name} · ${guides.size.replace(" x ", " × ")}`));
  figure.style.setProperty("--shape", String(across / down));
  figure.style.setProperty("--bleed", `${(100 * guides.bleed) / down}% ${(100 * guides.bleed) / across}%`);
  if (guides.cut) figure.style.setProperty("--cut", guides.cut);
  return figure;
}

/** @param {Guides} guides @param {number} across @param {number} down */
function overlay({ bleed, trim_path: trim, safe_path: safe, boxes }, across, down) {
  const margin = `M${-bleed} ${-bleed}h${across}v${down}h${-across}z${trim}`;
  return svg("svg", { viewBox: `${-bleed} ${-bleed} ${across} ${down}`, "aria-hidden": "true" },
    svg("g", { class: "layers" }, layerBoxes(boxes, Math.max(across, down) / 60, -bleed)),
    svg("g", { class: "trim" }, svg("path", { class: "margin", d: margin }), svg("path", { d: trim })),
    svg("g", { class: "safe" }, svg("path", { d: safe })));
}

/**
 * Small boxes go on top, to be pointed at. A name that would cover another shows only when its box is.
 * @param {Guides["boxes"]} boxes @param {number} size Of the names. @param {number} edge
 */
function layerBoxes(boxes, size, edge) {
  /** @type {{x: number, y: number, end: number}[]} */
  const names = [];
  const bySize = boxes.toSorted((one, other) => other.bounds[2] * other.bounds[3] - one.bounds[2] * one.bounds[3]);
  return bySize.map(({ label, bounds: [left, top, width, height] }) => {
    const [x, y] = [Math.max(left, edge) + size / 3, Math.max(top, edge) + size];
    const end = x + label.length * size * 0.62;
    const isClear = names.every((name) => Math.abs(name.y - y) > size || name.end < x || end < name.x);
    if (isClear) names.push({ x, y, end });
    return svg("g", { class: isClear && "named" },
      svg("rect", { x: left, y: top, width, height }), svg("text", { x, y, "font-size": size }, label));
  });
}

/** @param {number} by */
function step(by) {
  const next = cards.at((cards.findIndex(({ id }) => id === shown) + by) % cards.length);
  if (!next) return;
  history.replaceState({ card: next.id }, "");
  show(next.id);
}

part("previous").addEventListener("click", () => step(-1));
part("next").addEventListener("click", () => step(1));
dialog.addEventListener("keydown", ({ key }) => {
  if (key === "ArrowLeft" || key === "ArrowRight") step(key === "ArrowLeft" ? -1 : 1);
});
addEventListener("popstate", () => {
  if (history.state?.card) show(history.state.card);
  else for (const open of document.querySelectorAll("dialog")) open.close();
});
dialog.addEventListener("close", () => {
  if (history.state?.card && !dialog.open) history.back();
  [...part("grid").querySelectorAll("button")].find((tile) => tile.dataset.id === shown)?.focus();
});

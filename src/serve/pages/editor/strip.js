// The cards that strain the selected layer most, redrawn with each edit.

import { fill, html, part } from "../dom.js";
import { labelOf } from "./layers.js";
import { on, oneAtATime, pictureOf, request, selectedLayer, state, turnTo } from "./session.js";

/** @typedef {{card: string, reason: string, is_a_fault: boolean}} Strained */

const PIXELS = 170;
/** During a drag the large card comes first. */
const PAUSE_MS = 150;

/** @type {Strained[]} */
let cards = [];
/** By the hash of what they show. @type {Map<string, HTMLImageElement>} */
let pictures = new Map();
let ranked = "";

/** @param {Strained} strained @param {HTMLImageElement} picture */
function tile({ card, reason, is_a_fault: isAFault }, picture) {
  const name = state.game?.cards.find(({ id }) => id === card)?.name || card;
  return html("li", {}, html("button", { "data-card": card, title: name, "aria-pressed": String(card === state.card) },
    picture, html("span", { class: isAFault && "caution" }, reason || name)));
}

const draw = oneAtATime(async () => {
  const [shown, { trial }] = [cards, state];
  /** @type {import("./shapes.js").Drawn[]} */
  const drawn = shown.length > 0 ? await request("try", { edit: trial, cards: shown.map(({ card }) => card) }) : [];
  const next = new Map();
  for (const [index, side] of drawn.entries()) {
    const key = `${shown[index].card} ${side.picture}`;
    next.set(key, pictures.get(key) ?? await pictureOf(side, Math.round(PIXELS * devicePixelRatio)));
  }
  pictures = next;
  fill(part("strip"), [...next.values()].map((picture, index) => tile(shown[index], picture)));
  if (trial) await new Promise((resume) => setTimeout(resume, PAUSE_MS));
});

const rank = oneAtATime(async () => {
  const { sheet, game, side, selected, card } = state;
  const subject = String([sheet?.file, sheet?.version, game?.version, side, selected]);
  if (subject !== ranked) cards = sheet ? await request("strain", { layer: selected || null, card }) : [];
  ranked = subject;
  const layer = selectedLayer();
  part("strain-title").textContent = layer ? `Hardest on ${labelOf(layer)}` : "Hardest cards";
  await draw();
});

on(["sheet", "selection"], rank);
on(["trial"], draw);
// A tile may be redrawn between the press and the release.
for (const name of ["pointerdown", "click"]) {
  part("strip").addEventListener(name, ({ target }) => {
    const card = target instanceof Element && target.closest("button")?.dataset.card;
    if (card && card !== state.card) turnTo(card, state.side);
  });
}

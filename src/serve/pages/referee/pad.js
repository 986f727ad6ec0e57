// The cards and buttons to tap. The server says which there are and what each one means.

import { html } from "../dom.js";
import { cardPicture } from "./board.js";

/**
 * @typedef {object} Choice
 * @property {string} player
 * @property {string} verb
 * @property {string} label
 * @property {string | null} card
 * @property {string | null} line Set if this tap completes a move.
 * @property {string | null} warning
 */
/**
 * @typedef {object} Pad
 * @property {Choice[]} choices
 * @property {Choice[]} barred Those that would be refused.
 * @property {Choice[]} trail The taps so far of this move.
 * @property {import("./board.js").Faces} faces
 * @property {boolean} isFixed Whether the cards are few enough for each to keep its place, barred or not.
 * @property {string | undefined} player Whose cards to show, when both may act.
 * @property {(choice: Choice) => void} tap
 * @property {(player: string) => void} choosePlayer
 * @property {() => void} back
 * @property {(() => void) | null} chance
 */

/** @param {Pad} pad */
export function padView(pad) {
  const pictured = pad.choices.filter(({ card }) => card !== null);
  const players = [...new Set(pictured.map(({ player }) => player))];
  const player = players.find((name) => name === pad.player) ?? players[0];
  const [legal, barred] = [pictured, pad.barred].map((all) => all.filter((choice) => choice.player === player));
  return [
    pad.trail.length > 0 && trailView(pad),
    players.length > 1 && html("div", { class: "row seats" }, players.map((name) => html("button", {
      class: "button", "aria-pressed": String(name === player), click: () => pad.choosePlayer(name),
    }, name))),
    ...groups(pad, pad.isFixed ? inTableOrder(pad, [...legal, ...barred]) : legal),
    !pad.isFixed && barred.length > 0 && html("details", {},
      html("summary", { class: "eyebrow" }, "Cannot be played now: tap to see why"),
      keys(pad, abilitiesFirst(barred))),
    wordsView(pad),
  ];
}

/**
 * A second way to play a card goes last, so that it moves none of the others.
 * @param {Pad} pad @param {Choice[]} choices
 */
function inTableOrder({ faces }, choices) {
  const firsts = [...faces.keys()].flatMap((id) => choices.find(({ card }) => card === id) ?? []);
  return [...new Set([...firsts, ...choices])];
}

/** They are few, and would be lost below the cards. @param {Choice[]} choices */
function abilitiesFirst(choices) {
  return choices.toSorted((one, other) => Number(other.verb === "uses") - Number(one.verb === "uses"));
}

/** @param {Pad} pad */
function trailView({ trail, back }) {
  return html("div", { class: "row trail" },
    html("strong", {}, trail.map(({ label }) => label).join(" › ")),
    html("button", { id: "back", class: "button", click: back }, "Back"));
}

/** @param {Pad} pad @param {Choice[]} choices */
function groups(pad, choices) {
  const verbs = [...new Set(abilitiesFirst(choices).map(({ verb }) => verb))];
  return verbs.map((verb) => html("div", { class: verb === "uses" ? "chips" : pad.isFixed && "fixed" },
    html("h3", { class: "eyebrow" }, pad.trail.length > 0 ? `… ${verb}` : `${choices[0].player} ${verb}`),
    keys(pad, choices.filter((choice) => choice.verb === verb))));
}

/** @param {Pad} pad @param {Choice[]} choices */
function keys({ faces, barred, tap }, choices) {
  return html("div", { class: "keys" }, choices.map((choice) => {
    const isBarred = barred.includes(choice);
    const remark = isBarred ? " (cannot be played now)" : choice.warning ? " (loses)" : "";
    return html("button", {
      class: isBarred ? "key barred" : "key",
      "aria-label": choice.label + remark,
      title: faces.get(choice.card)?.text,
      click: () => tap(choice),
    },
    cardPicture(faces, { id: choice.card, name: choice.label }),
    html("span", { class: "label" }, choice.label),
    choice.warning && html("span", { class: "badge error" }, "loses"));
  }));
}

/** The choices that are no card. @param {Pad} pad */
function wordsView({ choices, tap, chance }) {
  const words = choices.filter(({ card }) => card === null);
  const kind = words.length === 1 && !chance ? "button large primary" : "button large";
  return words.length > 0 && html("div", { class: "row words" },
    words.map((choice) => html("button", { class: kind, click: () => tap(choice) }, choice.label)),
    chance && html("button", { class: "button large primary", click: chance }, "Leave it to chance"));
}

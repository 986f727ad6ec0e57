// The cards and buttons to tap. The server says which there are and what each one means.

import { html } from "../dom.js";
import { cardPicture } from "./board.js";

/** @typedef {import("./shapes.js").Choice} Choice */
/**
 * @typedef {object} Pad
 * @property {import("./shapes.js").Position} position
 * @property {Choice[]} trail The taps so far of this move.
 * @property {import("./shapes.js").Faces} faces
 * @property {string | undefined} player Whose choices to show, when several may act.
 * @property {(player: string) => void} choosePlayer
 * @property {import("./screen.js").Actions} actions
 */

/** Up to so many cards each keep their place, barred or not. Of more, the barred ones are folded away. */
const MOST_IN_PLACE = 18;
/** Up to so many buttons stay under the thumb. More would leave no room for the cards. */
const MOST_AT_THE_FOOT = 2;

/** @param {Pad} pad */
export function padView(pad) {
  const { position: { choices, barred, has_chance: hasChance }, trail, actions } = pad;
  const words = choices.filter(({ kind }) => kind === "word");
  const foot = words.length <= MOST_AT_THE_FOOT ? words : [];
  const listed = choices.filter((choice) => !foot.includes(choice));
  const players = [...new Set(listed.map(({ player }) => player))];
  const player = players.find((name) => name === pad.player) ?? players[0] ?? words[0]?.player;
  const [legal, forbidden] = [listed, barred].map((all) => all.filter((choice) => choice.player === player));
  const isFew = legal.length + forbidden.length <= MOST_IN_PLACE;
  const shown = isFew ? [...legal, ...forbidden] : legal;
  const outOfTurn = barred.filter((choice) => choice.player !== player && !players.includes(choice.player));
  const folded = [...isFew ? [] : forbidden, ...outOfTurn];
  const offersChance = hasChance && (words.length > 0 || choices.length === 0);
  return [
    trail.length > 0 && html("div", { class: "row trail" },
      html("strong", {}, trail.map(({ label }) => label).join(" › ")),
      html("button", { id: "back", class: "button", click: actions.back }, "Back")),
    players.length > 1 && html("div", { class: "row seats" }, players.map((name) => html("button", {
      class: "button", "aria-pressed": String(name === player), click: () => pad.choosePlayer(name),
    }, name))),
    html("div", { class: isFew ? "choices few" : "choices" },
      groups(pad, isFew && trail.length === 0 ? inTableOrder(pad, shown) : shown),
      folded.length > 0 && html("details", {},
        html("summary", { class: "eyebrow" }, "Cannot be played now: see why"),
        groups(pad, folded))),
    (foot.length > 0 || offersChance) && html("div", { class: "row words" },
      foot.map((choice) => button(pad, choice, foot.length === 1 && !offersChance ? "large primary" : "large")),
      offersChance && html("button", { class: "button large primary", click: actions.chance }, "Leave it to chance")),
  ];
}

/**
 * A second way to play a card goes last, so that it moves none of the others.
 * @param {Pad} pad @param {Choice[]} choices
 */
function inTableOrder({ faces }, choices) {
  const cards = choices.filter(({ kind }) => kind === "card");
  const firsts = [...faces.keys()].flatMap((id) => cards.find(({ card }) => card === id) ?? []);
  return [...new Set([...firsts, ...choices])];
}

/** Abilities come first: they are few, and would be lost below the cards. @param {Pad} pad @param {Choice[]} choices */
function groups(pad, choices) {
  const heading = (/** @type {Choice} */ { player, verb }) => `${pad.trail.length > 0 ? "…" : player} ${verb}`;
  const abilitiesFirst = [...choices.filter(({ kind }) => kind === "ability"), ...choices];
  return [...new Set(abilitiesFirst.map(heading))].map((name) => html("div", { class: "group" },
    html("h3", { class: "eyebrow" }, name),
    ["ability", "card", "word"].map((kind) => {
      const alike = choices.filter((choice) => choice.kind === kind && heading(choice) === name);
      return alike.length > 0 && html("div", { class: `keys ${kind}` }, alike.map((choice) => button(pad, choice)));
    })));
}

/** @param {Pad} pad @param {Choice} choice */
function button({ faces, actions }, choice, look = "") {
  const { kind, label, card, warning, refusal } = choice;
  return html("button", {
    class: `${kind === "word" ? "button" : "key"} ${refusal ? "barred" : look}`,
    "aria-label": label + (refusal ? " (cannot be played now)" : warning ? " (loses)" : ""),
    title: faces.get(card)?.text,
    click: () => actions.tap(choice),
  },
  kind !== "word" && cardPicture(faces, { id: card, name: label }),
  html("span", { class: "label" }, label),
  warning && html("span", { class: "badge error" }, "loses"));
}

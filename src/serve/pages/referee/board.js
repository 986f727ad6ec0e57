// Any game's position, as zones and counters, and the moves so far.

import { html, picture } from "../dom.js";
import { showDialog } from "./dialogs.js";

/** @typedef {import("./shapes.js").Area} Area */
/** @typedef {import("./shapes.js").Card} Card */
/** @typedef {import("./shapes.js").Faces} Faces */
/** @typedef {import("./shapes.js").Zone} Zone */

/**
 * A card that the table lacks has only its name.
 * @param {Faces} faces @param {Card} card
 */
export function cardPicture(faces, { id, name }) {
  const face = faces.get(id);
  return face ? picture({ ...face, text: name }) : html("span", { class: "picture blank" }, name);
}

/** @param {Area} area @param {string} name */
export const zoneOf = ({ zones }, name) => zones.find((zone) => zone.name === name);

/** @param {{counters?: import("./shapes.js").Counter[]}} holder @param {string} name */
export const counterOf = ({ counters }, name) => counters?.find((counter) => counter.name === name)?.value ?? 0;

/** @param {import("./shapes.js").View} view @param {Faces} faces @param {import("./pads/index.js").OwnPad} [own] */
export function boardView({ players, table, to_move: toMove, winner }, faces, own) {
  const sides = players.map((player) => {
    const { facts, body } = own?.side(player, faces) ?? areaView(player, faces, false);
    const isDue = player.name === (toMove ?? winner);
    return html("section", { class: isDue ? "side due" : "side", "aria-label": player.name },
      html("header", {},
        html("h2", { dir: "auto" }, player.name),
        player.name === winner && html("span", { class: "badge winner" }, "winner"),
        html("p", { class: "counts" }, facts)),
      body,
      magnifier(player.name, player, faces));
  });
  if (table.zones.length + table.counters.length === 0) return sides;
  const { facts, body } = areaView(table, faces, true);
  const middle = html("section", { class: "middle", "aria-label": "The table" },
    body, html("p", { class: "counts" }, facts), magnifier("The table", table, faces));
  return [middle, ...sides];
}

/** @param {Area} area @param {Faces} faces @param {boolean} showsEmpty */
function areaView({ zones, counters }, faces, showsEmpty) {
  /** @param {string} name @param {string | number} value */
  const fact = (name, value) => html("span", { "data-name": name }, `${name} `, html("b", {}, value));
  const isShown = (/** @type {Zone} */ { cards, hidden }) => cards.length > 0 || (showsEmpty && hidden === 0);
  return {
    facts: [
      ...counters.map(({ name, value, text }) => fact(name, text ?? value)),
      ...zones.flatMap(({ name, hidden, at_most: atMost }) =>
        (hidden > 0 ? fact(name, atMost ? `up to ${hidden}` : hidden) : [])),
    ],
    body: zones.filter(isShown).map(({ name, cards }) => html("div", { class: "zone", "data-name": name },
      html("h3", { class: "eyebrow" }, name),
      fanView(cards, faces))),
  };
}

/** Cards in a row, which overlap when there are many. @param {Card[]} cards @param {Faces} faces */
export function fanView(cards, faces) {
  return html("ol", { class: "fan" },
    cards.flatMap((card) => [card, ...card.attached ?? []].map((each) =>
      html("li", { class: each !== card && "attached" }, cardPicture(faces, each), marks(each)))),
    cards.length === 0 && html("li", { class: "vacant" }, html("span", { class: "unseen" }, "Empty")));
}

/** @param {Card} card */
function marks({ counters = [] }) {
  return counters.length > 0 && html("span", { class: "marks" }, counters.map(({ name, value, text }) =>
    html("b", { title: name }, html("span", { class: "unseen" }, `${name} `), text ?? value)));
}

/**
 * A tap on an area shows its cards large enough to read.
 * @param {string} title @param {Area} area @param {Faces} faces
 */
function magnifier(title, { zones }, faces) {
  const held = zones.filter(({ cards }) => cards.length > 0);
  const large = (/** @type {Card} */ card) => html("figure", {},
    cardPicture(faces, card),
    html("figcaption", { class: "soft" },
      card.counters?.map(({ name, value, text }) => `${name} ${text ?? value}`).join(" · ")));
  const click = () => showDialog(title, held.flatMap(({ name, cards }) => [
    html("h3", { class: "eyebrow" }, name),
    html("div", { class: "large-cards" }, cards.flatMap((card) => [card, ...card.attached ?? []]).map(large)),
  ]));
  return held.length > 0 && html("button", { class: "magnifier", "aria-label": `${title}: see the cards`, click });
}

/** @param {import("./shapes.js").MoveReport[]} story */
export function storyView(story) {
  return html("ol", { class: "story" }, story.map(({ move, remarks, totals }) => html("li", {},
    html("span", {}, move, html("small", {}, remarks.join("; "))),
    totals && html("span", { class: "soft" }, totals.join("–")))));
}

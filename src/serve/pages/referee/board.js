// The position, as the server describes it: each player's field or lineup, and the moves so far.

import { counted, html, picture, svg } from "../dom.js";

/** @typedef {{name: string, id: string | null}} Card */
/** @typedef {{total: number, field: Card[], remembered: Card | null, hand: number, deck: number | null}} Field */
/** @typedef {{cards: Card[], attack: number, defense: number, damage: number}} Unit */
/** @typedef {{at_war: boolean, lineup: Unit[], spoils_in_hand: number, creatures_in_hand: number}} Army */
/** @typedef {{name: string} & (Field | Army)} Player */
/**
 * @typedef {object} View
 * @property {string} game
 * @property {string} rules
 * @property {string} result
 * @property {string | null} winner
 * @property {string | null} to_move
 * @property {string} status
 * @property {Player[]} players
 */
/** @typedef {{move: string, remarks: string[], totals?: number[]}} Told */
/** @typedef {Map<string | null, import("../dom.js").Face>} Faces */

const SWORD = "M12 0 11.4 3 5.8 8.2 7 9.5 6 10.5 4.5 9 1.5 12 0 10.5 3 7.5 1.5 6 2.5 5 3.8 6.2 9 .6z";
const SHIELD = "M6 0l5 1.5V6c0 3-2.5 5-5 6-2.5-1-5-3-5-6V1.5z";

/**
 * A card that the table lacks has only its name.
 * @param {Faces} faces @param {Card} card
 */
export function cardPicture(faces, { id, name }) {
  const face = faces.get(id);
  return face ? picture({ ...face, text: name }) : html("span", { class: "picture blank" }, name);
}

/** @param {View} view @param {Faces} faces */
export function boardView(view, faces) {
  return view.players.map((player) => {
    const isDue = player.name === (view.to_move ?? view.winner);
    return html("section", { class: isDue ? "side due" : "side", "aria-label": player.name },
      html("header", {},
        html("h2", { dir: "auto" }, player.name),
        player.name === view.winner && html("span", { class: "badge winner" }, "winner"),
        "at_war" in player && player.at_war && !view.winner && html("span", { class: "badge error" }, "at war"),
        html("span", { class: "soft counts" }, counts(player))),
      "field" in player ? fieldView(player, faces) : lineupView(player, faces));
  });
}

/** @param {Player} player */
function counts(player) {
  if ("field" in player) return `${player.hand} in hand${player.deck === null ? "" : ` · ${player.deck} in deck`}`;
  const creatures = player.creatures_in_hand > 0 ? `, ${counted(player.creatures_in_hand, "creature")}` : "";
  return `Holds ${counted(player.spoils_in_hand, "spoil")}${creatures}`;
}

/** @param {Field} side @param {Faces} faces */
function fieldView({ field, remembered, total }, faces) {
  return html("div", { class: "field" },
    html("ol", { "aria-label": "Field" },
      field.map((card) => html("li", {}, cardPicture(faces, card))),
      field.length === 0 && html("li", { class: "vacant" }, "An empty field")),
    remembered && html("div", { class: "remembered" }, cardPicture(faces, remembered), "removed"),
    html("p", { class: "total" }, html("span", { class: "unseen" }, "Total "), total));
}

/** @param {Army} side @param {Faces} faces */
function lineupView({ lineup }, faces) {
  return html("ol", { class: "lineup", "aria-label": "Lineup, front first", tabindex: 0 },
    lineup.map((unit, index) => unitView(unit, index, faces)),
    lineup.length === 0 && html("li", { class: "vacant" }, "No creatures"));
}

/** @param {Unit} unit @param {number} index @param {Faces} faces */
function unitView({ cards, attack, defense, damage }, index, faces) {
  /** @param {string} name @param {string} path @param {number} value */
  const stat = (name, path, value) => html("span", {},
    svg("svg", { viewBox: "0 0 12 12", role: "img", "aria-label": name }, svg("path", { d: path })), value);
  const health = html("span", { class: "health" });
  health.style.setProperty("--left", `${100 - (100 * damage) / Math.max(defense, 1)}%`);
  return html("li", { class: "unit" },
    html("div", { class: "cards" }, cards.map((card) => cardPicture(faces, card))),
    index === 0 && html("span", { class: "badge front" }, "front"),
    html("div", { class: "stats" },
      stat("attack", SWORD, attack),
      stat("defense", SHIELD, defense),
      health,
      damage > 0 && html("span", { class: "damage" }, `−${damage}`, html("span", { class: "unseen" }, " damage"))));
}

/** @param {Told[]} story */
export function storyView(story) {
  return html("ol", { class: "story" }, story.map(({ move, remarks, totals }) => html("li", {},
    html("span", {}, move, html("small", {}, remarks.join("; "))),
    totals && html("span", { class: "soft" }, totals.join("–")))));
}

// A side in Crusaders: the lineup, with each unit's attack, defense and damage.

import { counted, html, svg } from "../../dom.js";
import { cardPicture, counterOf, zoneOf } from "../board.js";

const SWORD = "M12 0 11.4 3 5.8 8.2 7 9.5 6 10.5 4.5 9 1.5 12 0 10.5 3 7.5 1.5 6 2.5 5 3.8 6.2 9 .6z";
const SHIELD = "M6 0l5 1.5V6c0 3-2.5 5-5 6-2.5-1-5-3-5-6V1.5z";

/** @type {import("./index.js").OwnPad} */
export const crusaders = {
  otherLine: "Card: Otter, creature, 50/80, Diving",
  side(player, faces) {
    const [lineup, spoils, creatures] = ["lineup", "spoils", "creatures"].map((name) => zoneOf(player, name));
    const units = lineup?.cards ?? [];
    return {
      facts: [
        counterOf(player, "at war") > 0 && html("span", { class: "badge error" }, "at war"),
        `Holds ${held(spoils, "spoil")}${creatures?.hidden ? `, ${held(creatures, "creature")}` : ""}`,
      ],
      body: [html("ol", { class: "lineup", "aria-label": "Lineup, front first" },
        units.map((unit, index) => unitView(unit, index, faces)),
        units.length === 0 && html("li", { class: "vacant" }, html("span", { class: "unseen" }, "No creatures")))],
    };
  },
};

/** @param {import("../shapes.js").Zone | undefined} hand @param {string} noun */
const held = (hand, noun) => `${hand?.at_most && hand.hidden ? "up to " : ""}${counted(hand?.hidden ?? 0, noun)}`;

/** @param {import("../shapes.js").Card} host @param {number} index @param {import("../shapes.js").Faces} faces */
function unitView(host, index, faces) {
  const [attack, defense, damage] = ["attack", "defense", "damage"].map((name) => counterOf(host, name));
  /** @param {string} name @param {string} path @param {number} value */
  const stat = (name, path, value) => html("span", { class: name },
    svg("svg", { viewBox: "0 0 12 12", role: "img", "aria-label": name }, svg("path", { d: path })), value);
  const health = html("span", { class: "health" });
  health.style.setProperty("--left", `${100 - (100 * damage) / Math.max(defense, 1)}%`);
  return html("li", { class: "unit" },
    [host, ...host.attached ?? []].map((card) => cardPicture(faces, card)),
    index === 0 && html("span", { class: "badge front" }, "front"),
    html("div", { class: "stats" },
      stat("attack", SWORD, attack),
      stat("defense", SHIELD, defense),
      health,
      damage > 0 && html("span", { class: "damage" }, `−${damage}`, html("span", { class: "unseen" }, " damage"))));
}

// A side in Blade: the field, the card that a 1 would bring back, and the total.

import { html } from "../../dom.js";
import { cardPicture, counterOf, fanView, zoneOf } from "../board.js";

/** @type {import("./index.js").OwnPad} */
export const blade = {
  side(player, faces) {
    const [field, removed, hand, deck] = ["field", "removed", "hand", "deck"].map((name) => zoneOf(player, name));
    return {
      facts: [`${hand?.hidden} in hand`, deck && ` · ${deck.hidden} in deck`],
      body: [html("div", { class: "field" },
        fanView(field?.cards ?? [], faces),
        removed?.cards.map((card) => html("div", { class: "remembered" }, cardPicture(faces, card), "removed")),
        html("p", { class: "total" }, html("span", { class: "unseen" }, "Total "), counterOf(player, "total")))],
    };
  },
};

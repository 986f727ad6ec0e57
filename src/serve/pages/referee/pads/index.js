// The games that draw a player's side in a way of their own. Any other gets the board of zones and counters.

import { blade } from "./blade.js";
import { crusaders } from "./crusaders.js";

/** @typedef {import("../../dom.js").Child} Child */
/** @typedef {import("../shapes.js").Player} Player */
/**
 * @typedef {object} OwnPad
 * @property {(player: Player, faces: import("../shapes.js").Faces) => {facts: Child[], body: Child[]}} side
 * @property {string} [otherLine] What "Type a line" is good for in this game.
 */

/** @type {Map<string, OwnPad>} */
const PADS = new Map(Object.entries({ blade, crusaders }));

/** @param {string} ruleset */
export const ownPad = (ruleset) => PADS.get(ruleset);

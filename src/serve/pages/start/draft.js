// What has been chosen so far for a new game. It outlasts a reload, and nothing is written until the last step.

import { load, send } from "../api.js";
import { picture } from "../dom.js";

/** @typedef {{table?: string, link?: string, sample?: boolean}} Source */
/**
 * @typedef {object} Draft
 * @property {Source | null} source
 * @property {Record<string, string>} reading The sheet and the like, by the names of their flags.
 * @property {[string, string][]} roles Headings, and what the user says that they are for.
 * @property {string[]} [others] The workbook's other sheets that are to be in the game.
 * @property {string} [art] The folder of the pictures.
 * @property {string} [design]
 * @property {string} [size]
 * @property {string} [name]
 * @property {string} [parent]
 */
/** @typedef {{name: string, cards: number, faces: import("../dom.js").Face[]}} Preview */

/** @type {Draft} */
export let draft = JSON.parse(sessionStorage.getItem("draft") ?? "null") ?? { source: null, reading: {}, roles: [] };

/** @param {Partial<Draft>} changes */
export function change(changes) {
  draft = { ...draft, ...changes };
  sessionStorage.setItem("draft", JSON.stringify(draft));
}

/** @param {Source} source */
export function begin(source) {
  draft = { source, reading: {}, roles: [] };
  change({});
  if (location.hash === "#columns") dispatchEvent(new Event("hashchange"));
  location.hash = source.sample ? "#designs" : "#columns";
}

/** @param {string} path @param {object} [more] */
export const sendDraft = (path, more) => send(`own/${path}`, { ...draft, ...draft.source, ...more });

/** Fills an element with some of the cards. @param {Element} place @param {object} more */
export const showPreview = (place, more) =>
  load(place, () => sendDraft("preview", more).then((/** @type {Preview} */ { faces }) => faces.map(picture)));

/** @param {string} name */
export function showGame(name) {
  location.assign(`/?game=${encodeURIComponent(name)}`);
}

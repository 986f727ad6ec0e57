// The columns of the card's table, and the expressions that read them.

import { state } from "./session.js";

const PICTURE = /\.(png|jpe?g|jfif|webp|gif|bmp|svg)$/i;

const shownCard = () => state.game?.cards.find(({ id }) => id === state.card);
export const headings = () => state.game?.tables[shownCard()?.table ?? 0] ?? [];
/** @param {string} heading */
export const cellUnder = (heading) => shownCard()?.cells[headings().indexOf(heading)] ?? "";

/** Each once, without the empty one. @param {string} heading */
export function valuesUnder(heading) {
  const [table, column] = [shownCard()?.table, headings().indexOf(heading)];
  const cells = state.game?.cards.filter((card) => card.table === table).map((card) => card.cells[column]);
  return [...new Set(cells)].filter(Boolean);
}

/** @param {string} heading */
export const holdsPictures = (heading) => valuesUnder(heading).some((cell) => PICTURE.test(cell));

/** @param {string} text */
export const quoted = (text) => `'${text.replaceAll(/[\\']/g, "\\$&").replaceAll("\n", "\\n")}'`;
/** @param {string} text Without its quotes. */
export const unquoted = (text) => text.replaceAll(/\\(.)/g, (_, letter) => (letter === "n" ? "\n" : letter));

/** @param {string} heading */
export const cellFormula = (heading) => `{{ card[${quoted(heading)}] }}`;

/** The cells may leave out a folder that the template already knows. @param {string} heading */
export function pictureFormula(heading) {
  const reads = (/** @type {string} */ text) => text.startsWith("{% if ") && text.includes(`/${cellFormula(heading)}`);
  return state.sheet?.names.map(([, { written }]) => String(written)).find(reads) ?? cellFormula(heading);
}

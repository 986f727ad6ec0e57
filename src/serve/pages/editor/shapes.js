// What the server tells the editor: see src/serve/api/design.rs.

/** @typedef {import("../dom.js").Fault} Fault */
/** @typedef {any} Value Text, a number, a truth value, or a list or a table of these. */
/**
 * One key of a layer.
 * @typedef {object} Field
 * @property {Value} written
 * @property {Value} value As it comes out on this card, in text.
 * @property {string[]} columns
 * @property {boolean} is_own
 * @property {string | null} style
 */
/** @typedef {Record<string, Field | undefined>} Fields */
/**
 * @typedef {object} Layer
 * @property {string} name
 * @property {string} kind
 * @property {string | null} base The file that it is inherited from.
 * @property {Fields} keys
 * @property {Layer[]} layers From the back.
 * @property {Fields[]} paragraphs
 */
/**
 * Where a layer, or one copy of it, lies. Lengths are in points.
 * @typedef {object} Box
 * @property {string} layer
 * @property {number[]} frame x, y, width and height, which `to_card` leads to the card.
 * @property {number[]} taken
 * @property {number[]} to_card
 * @property {number} degrees
 * @property {boolean} is_in_line
 * @property {boolean} is_filled
 * @property {boolean} has_border
 * @property {number} type_size
 */
/**
 * Lengths are in points from the trimmed corner.
 * @typedef {object} Proof
 * @property {string} text
 * @property {number} width
 * @property {number} height
 * @property {number} bleed
 * @property {string} trim_path
 * @property {string} safe_path
 * @property {string | null} cut A CSS clip-path, unless it is a rectangle.
 */
/**
 * `guides` are the boxes round the safe zone and the trim.
 * @typedef {Proof & {picture: string, guides: number[][], boxes: Box[], faults: Fault[]}} Drawn
 */
/**
 * @typedef {object} Outline
 * @property {Layer[]} layers
 * @property {[string, Field][]} names
 * @property {Fields} lettering
 * @property {string} version
 * @property {string} file
 * @property {Fault | null} locked
 * @property {boolean} is_built_in
 * @property {string[]} fonts
 * @property {boolean} can_undo
 * @property {boolean} can_redo
 * @property {boolean} can_rescue
 */
/** @typedef {Drawn & Outline} Sheet */
/** @typedef {{about: "formula", key: string, written: Value} | {about: "clash"}} Question */
/** @typedef {{do: string} & Record<string, Value>} Edit */

export {};

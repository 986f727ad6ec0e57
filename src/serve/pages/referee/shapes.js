// What the server sends; src/serve/api/referee.rs says what each field means.

/** @typedef {{name: string, value: number, text?: string}} Counter */
/** @typedef {{name: string, id: string | null, counters?: Counter[], attached?: Card[]}} Card */
/** @typedef {{name: string, cards: Card[], hidden: number, at_most: boolean}} Zone */
/** @typedef {{zones: Zone[], counters: Counter[]}} Area */
/** @typedef {Area & {name: string}} Player */
/**
 * @typedef {object} View
 * @property {string} game
 * @property {string} ruleset
 * @property {string} result
 * @property {string | null} winner
 * @property {string | null} to_move
 * @property {string} status
 * @property {Player[]} players
 * @property {Area} table
 */
/** @typedef {{move: string, remarks: string[], totals?: number[]}} MoveReport */
/** @typedef {Map<string | null, import("../dom.js").Face>} Faces */
/**
 * @typedef {object} Choice
 * @property {string} player
 * @property {"card" | "ability" | "word"} kind
 * @property {string} verb
 * @property {string} label
 * @property {string | null} card
 * @property {string | null} line Set if this tap completes a move.
 * @property {string | null} warning
 * @property {{rule: string | null, message: string, hint: string | null}} [refusal]
 */
/**
 * @typedef {object} Position
 * @property {string} id
 * @property {string} version
 * @property {View} view
 * @property {[string, import("../dom.js").Face][]} cards
 * @property {boolean} cards_edited
 * @property {Choice[]} choices
 * @property {Choice[]} barred
 * @property {string[]} concessions A line for each player.
 * @property {boolean} can_draw
 * @property {boolean} can_undo
 * @property {string | null} undone
 * @property {boolean} has_chance
 * @property {MoveReport[]} story
 * @property {string} record
 * @property {string} rules
 * @property {string | null} advice
 * @property {string | null} rematch
 */
/**
 * @typedef {object} Ruleset
 * @property {string} name
 * @property {string | null} cover
 * @property {boolean} is_served
 * @property {[number, number]} seats
 * @property {string[]} players
 * @property {{name: string, values: string[], meaning: string}[]} switches
 * @property {{name: string, on: string[]}[]} presets
 * @property {string[]} card_sets
 * @property {string[][]} deck_lists
 */
/** @typedef {{id: string, seconds: number, view: View | null}} ListedMatch */

export {};

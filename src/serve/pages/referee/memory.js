// What the phone remembers: how its last game was set up, and a copy of that game in case its file is lost.

/** @typedef {import("./shapes.js").ListedMatch & {record: string}} Spare */
/** @typedef {{title: string, players: string[], switches: Record<string, string[]>}} Setup */

/**
 * @template T
 * @param {string} key
 */
function remembered(key) {
  return {
    /** @returns {T | null} */
    get() {
      try {
        return JSON.parse(localStorage.getItem(key) ?? "null");
      } catch {
        return null;
      }
    },
    /** @param {T | null} value */
    set(value) {
      try {
        localStorage.setItem(key, JSON.stringify(value));
      } catch {
        // Private browsing may refuse. The server still has the game.
      }
    },
  };
}

/** @type {ReturnType<typeof remembered<Spare>>} */
export const spare = remembered("cardwright-spare-1");
/** @type {ReturnType<typeof remembered<Setup>>} */
export const lastSetup = remembered("cardwright-setup-1");

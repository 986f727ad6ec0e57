// The phone's own copy of its last game, for when the server's output folder has been deleted.

/** @typedef {{id: string, record: string, view: import("./board.js").View, seconds: number}} Spare */

const KEY = "cardwright-spare-1";

/** @returns {Spare | null} */
export function spare() {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? "null");
  } catch {
    return null;
  }
}

/** @param {Omit<Spare, "seconds"> | null} game */
export function keepSpare(game) {
  const kept = game && { id: game.id, record: game.record, view: game.view, seconds: Date.now() / 1000 };
  try {
    localStorage.setItem(KEY, JSON.stringify(kept));
  } catch {
    // Private browsing may refuse. The server still has the game.
  }
}

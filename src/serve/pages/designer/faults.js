// The errors that keep a save from being shown, and the warnings that are on no one card.

import { counted, faultView, fill, html, part } from "../dom.js";

/** The warnings of the save before. A new one unfolds the list. @type {string[]} */
let seen = [];

/** @param {import("./main.js").Game} game */
export function showFaults({ errors, warnings, cards }) {
  const behind = cards.length > 0 ? "These are the last good cards." : "There are no cards to show yet.";
  part("errors").hidden = errors.length === 0;
  fill(part("errors"), errors.length > 0 && [
    html("h2", {}, `${counted(errors.length, "error")} to mend`),
    html("p", { class: "soft" }, `${behind} Save again and the page will follow.`),
    ...errors.map(faultView),
  ]);

  const counts = ["warning", "note"].flatMap((kind) => {
    const count = warnings.filter(({ severity }) => severity === kind).length;
    return count > 0 ? [counted(count, kind)] : [];
  });
  part("notes").hidden = warnings.length === 0;
  part("notes-title").textContent = `${counts.join(" and ")} about the game`;
  fill(part("notes-list"), warnings.map(faultView));
  const messages = warnings.flatMap(({ severity, card, message }) => (severity === "warning" && !card ? message : []));
  if (messages.some((message) => !seen.includes(message))) part("notes").setAttribute("open", "");
  seen = messages;
}

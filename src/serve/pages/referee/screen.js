// Draws the screen of a game: its bar, the board, what is due, and the pad.

import { fill, find, html, part } from "../dom.js";
import { boardView, storyView } from "./board.js";
import { downloadLink } from "./menu.js";
import { padView } from "./pad.js";
import { ownPad } from "./pads/index.js";

/** @typedef {import("./shapes.js").Choice} Choice */
/** @typedef {{tap: (choice: Choice) => void, back: () => void, chance: () => void, playAgain: () => void}} Actions */

const [screen, board, pad, log] = ["match", "board", "pad", "log"].map(part);
const [undo, menu] = ["undo", "menu"].map((id) => find(id, HTMLButtonElement));

/** Whose cards the pad shows when several may act. @type {string | undefined} */
let player;

/**
 * @param {string} status
 * @param {import("../dom.js").Child} [more]
 * @param {string} [id] Of a record to offer.
 */
export function showNoPosition(status, more, id) {
  for (const name of ["title", "board", "last", "log"]) fill(part(name));
  part("status").textContent = status;
  undo.disabled = menu.disabled = part("redo").hidden = true;
  board.className = "";
  fill(pad, status && html("div", { class: "stack choices" },
    more, id && downloadLink(id, "large"), html("a", { class: "button large", href: "#" }, "All games")));
}

/** @param {import("./shapes.js").Position} position @param {Choice[]} trail @param {Actions} actions */
export function showPosition(position, trail, actions) {
  const { view, story, undone } = position;
  const [last, faces, own] = [story.at(-1), new Map(position.cards), ownPad(view.ruleset)];
  const told = last ? [last.move, ...last.remarks].join(" · ") : "Tap each card as it is played";
  screen.classList.toggle("over", view.result !== "unfinished");
  part("title").textContent = view.game;
  part("status").textContent = view.status;
  part("last").textContent = undone ? `Undone: ${undone}` : told;
  part("redo").hidden = !undone;
  [undo.disabled, menu.disabled] = [!position.can_undo && trail.length === 0, false];
  board.className = own ? "" : `zones seats-${view.players.length}`;
  fill(board, boardView(view, faces, own));
  fill(log, storyView(story));
  log.scrollTop = log.scrollHeight;

  const showPad = () => {
    const hadFocus = pad.contains(document.activeElement);
    const choosePlayer = (/** @type {string} */ name) => {
      player = name;
      showPad();
    };
    const isOver = view.result !== "unfinished";
    fill(pad, isOver ? endView(position, actions) : padView({ position, trail, faces, player, choosePlayer, actions }));
    if (hadFocus) pad.focus({ preventScroll: true });
  };
  showPad();
  board.querySelector(".due")?.scrollIntoView({ block: "nearest" });
}

/** @param {import("./shapes.js").Position} position @param {Actions} actions */
function endView({ id, story, rematch }, { playAgain }) {
  return [
    html("div", { class: "choices", tabindex: 0 }, storyView(story)),
    html("div", { class: "row words" },
      downloadLink(id, "large"),
      html("button", { class: "button large primary", click: playAgain }, rematch ? "Next game" : "Play again")),
  ];
}

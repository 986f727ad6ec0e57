// What is wanted less often in a game: the moves so far, the rules, the record, and the ways to stop.

import { html } from "../dom.js";
import { storyView } from "./board.js";
import { closeDialog, dialogButton, showDialog } from "./dialogs.js";

/** @param {string} id */
export function downloadLink(id, kind = "") {
  return html("a", { class: `button ${kind}`, href: `/records/${id}.txt`, download: true }, "Download record");
}

/**
 * @param {import("./match.js").Position} position
 * @param {(line: string) => void} play
 */
export function showMenu({ id, view, story, rules, concessions, can_draw: canDraw }, play) {
  /** @param {string} title @param {() => Node} content */
  const page = (title, content) =>
    html("button", { class: "button", click: () => showDialog(title, content()) }, title);
  const isOpen = view.result === "unfinished";
  showDialog(view.game,
    story.length > 0 && page("The moves so far", () => storyView(story)),
    page("The rules in brief", () => rulesView(rules)),
    downloadLink(id),
    isOpen && page("Type a line", () => lineForm(play)),
    canDraw && dialogButton("Agree a draw", () => play("Result: draw")),
    ...(isOpen ? concessions : []).map((line, seat) =>
      dialogButton(`${view.players[seat].name} concedes`, () => play(line), "danger")));
}

/** @param {string} rules */
function rulesView(rules) {
  return html("div", { class: "stack" }, rules.split("\n").filter(Boolean).map((line) => {
    const [, term, rest] = line.match(/^([\w ]{1,20}:)(.*)$/) ?? [];
    return html("p", {}, term ? [html("strong", {}, term), rest] : line);
  }));
}

/** @param {(line: string) => void} play */
function lineForm(play) {
  const input = html("input", { type: "text", required: true, "aria-label": "A line", autocapitalize: "off" });
  const form = html("form", { class: "stack" },
    html("p", { class: "soft" }, "Any line of a record: a move, or a card that the table lacks, such as ",
      html("code", {}, "Card: Otter, creature, 50/80, Diving")),
    input,
    html("button", { class: "button primary" }, "Play"));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    closeDialog();
    play(input.value);
  });
  return form;
}

// What is wanted less often in a game: the moves so far, the rules, the record, and the ways to stop.

import { html, onSubmit } from "../dom.js";
import { storyView } from "./board.js";
import { closeDialog, dialogButton, showDialog, showNotice, showQuestion } from "./dialogs.js";
import { ownPad } from "./pads/index.js";

/** @param {string} id */
export function downloadLink(id, kind = "") {
  return html("a", { class: `button ${kind}`, href: `/records/${id}.txt`, download: true }, "Download record");
}

/** `navigator.clipboard` is withheld from a page on the local network. @param {string} text */
export function copyRecord(text) {
  const holder = html("textarea", { class: "unseen", readonly: true }, text);
  document.body.append(holder);
  holder.select();
  const isCopied = document.execCommand("copy");
  holder.remove();
  if (isCopied) showNotice("note", "Copied", "The record is ready to paste");
  else showDialog("Select the record, and copy it", html("textarea", { rows: 10, readonly: true }, text));
}

/**
 * @param {import("./shapes.js").Position} position
 * @param {(line: string) => void} play
 */
export function showMenu(position, play) {
  const { id, view, story, rules, record, concessions } = position;
  /** @param {string} title @param {() => Node} content */
  const page = (title, content, show = showDialog) =>
    html("button", { class: "button", click: () => show(title, content()) }, title);
  const isOpen = view.result === "unfinished";
  showQuestion(view.game,
    position.cards_edited &&
      html("p", { class: "soft" }, "The cards have been edited since. This game keeps those that it began with."),
    html("div", { class: "pairs" },
      story.length > 0 && page("The moves so far", () => storyView(story)),
      page("The rules in brief", () => rulesView(rules)),
      html("a", { class: "button", href: `#check/${id}` }, "Check this game"),
      dialogButton("Copy record", () => copyRecord(record)),
      downloadLink(id),
      isOpen && page("Type a line", () => lineForm(ownPad(view.ruleset)?.otherLine, play), showQuestion)),
    isOpen && html("div", { class: "pairs" },
      concessions.map((line, seat) => dialogButton(`${view.players[seat].name} concedes`, () => play(line), "danger")),
      position.can_draw && dialogButton("Agree a draw", () => play("Result: draw"))));
}

/** A line may begin with its rule's number, and with a term and a colon. @param {string} rules */
function rulesView(rules) {
  return html("div", { class: "stack rules" }, rules.split("\n").filter(Boolean).map((line) => {
    const [, number, term, rest] = line.match(/^(?:([A-Z]*\d+):? )?([\w ]{1,20}:)?(.*)$/) ?? [];
    return html("p", {},
      number && [html("span", { class: "badge" }, number), " "], term && html("strong", {}, term), rest);
  }));
}

/** @param {string | undefined} example @param {(line: string) => void} play */
function lineForm(example, play) {
  const input = html("input", { type: "text", required: true, "aria-label": "A line", autocapitalize: "off" });
  const form = html("form", { class: "stack" },
    html("p", { class: "soft" }, "A move, or any other line of a record",
      example && [", such as ", html("code", {}, example)]),
    input,
    html("button", { class: "button primary" }, "Play"));
  onSubmit(form, () => {
    closeDialog();
    play(input.value);
  });
  return form;
}

// Asks before a formula or another program's change is replaced, and tells why an edit was refused.

import { fill, find, html, part } from "../dom.js";

/** @typedef {import("./shapes.js").Edit} Edit */

const dialog = find("question", HTMLDialogElement);

/** With no failure, clears it. @param {import("../api.js").Failure} [failure] */
export function showNotice(failure) {
  part("notice").hidden = !failure;
  fill(part("notice"), failure && [
    failure.view(),
    html("p", { class: "row soft" }, "Nothing was changed.",
      html("button", { class: "button", click: () => showNotice() }, "Close")),
  ]);
}

/**
 * @param {string} title
 * @param {import("../dom.js").Child[]} words
 * @param {[string, Edit | undefined][]} answers The last changes nothing.
 * @returns {Promise<Edit | undefined>}
 */
function choose(title, words, answers) {
  const buttons = answers.map(([label], value) =>
    html("button", { class: value ? "button" : "button primary", value }, label));
  fill(dialog, html("form", { method: "dialog", class: "stack" },
    html("h2", { id: "question-title" }, title), words, html("div", { class: "row" }, buttons)));
  dialog.returnValue = "none";
  dialog.showModal();
  // The Enter that finished a field must not answer too.
  dialog.tabIndex = -1;
  dialog.focus();
  return new Promise((resolve) => (dialog.onclose = () => resolve(answers[Number(dialog.returnValue)]?.[1])));
}

/**
 * Gives the edit that the designer agrees to, if any.
 * @param {import("./shapes.js").Question} question
 * @param {Edit} edit
 * @param {[string, import("./shapes.js").Field][]} names
 */
export function askAbout(question, edit, names) {
  if (question.about === "clash") {
    const words = "Another program has just changed the same line of the template. The card now shows its change.";
    return choose("Changed in two places", [html("p", {}, words)],
      [["Make my change too", edit], ["Leave it so", undefined]]);
  }
  const { key, written } = question;
  const formula = typeof written === "string" ? written : JSON.stringify(written);
  const [name, named] = names.find(([known]) => formula.replaceAll(" ", "") === `{{${known}}}`) ?? [];
  const value = edit.keys?.[key];
  const isShared = value && typeof named?.written === "string" && !/\{[{%]/.test(named.written);
  /** @type {[string, Edit][]} */
  const everywhere = isShared ? [[`Change “${name}” everywhere`, { do: "define", path: ["let", name], value }]] : [];
  const words = isShared
    ? `It is taken from “${name}”, which other layers may use too.`
    : "It can differ from card to card now. With your value, every card gets the same.";
  return choose("Replace a formula?",
    [html("p", {}, `${edit.do === "define" ? "The design" : "This layer"}'s “${key}” is a formula:`),
      html("pre", {}, formula), html("p", {}, words)],
    [[isShared ? "Replace it here" : "Replace it", edit], ...everywhere, ["Keep the formula", undefined]]);
}

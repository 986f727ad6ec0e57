// A pasted record, and the verdict on it.

import { load, send } from "../api.js";
import { counted, faultView, find, html, part, sentence } from "../dom.js";
import { showFailure } from "./dialogs.js";

/**
 * @typedef {object} Verdict
 * @property {number} record
 * @property {string} grade
 * @property {number | null} line
 * @property {string | null} rule
 * @property {import("../dom.js").Fault | null} fault
 * @property {string | null} remedy
 * @property {string[]} alternatives
 * @property {import("./board.js").View | null} view
 */

const record = find("record", HTMLTextAreaElement);

/** @param {Verdict} verdict */
function verdictView({ record: number, grade, line, rule, fault, remedy, alternatives, view }) {
  const place = [line && `line ${line}`, rule && `rule ${rule}`].filter(Boolean).join(", ");
  const places = [{ name: place, excerpt: fault?.places[0]?.excerpt ?? null }];
  return html("article", { class: "panel stack" },
    html("div", { class: "row" },
      html("h2", {}, view ? `${number}. ${view.game}` : `Record ${number}`),
      html("span", { class: `badge ${grade}` }, grade)),
    fault && faultView({ ...fault, places }),
    remedy && html("p", {}, `${sentence(remedy)}.`),
    view && html("p", {}, fault && "Before that line: ", view.status),
    alternatives.length > 0 && html("h3", { class: "eyebrow" }, "Legal there"),
    alternatives.map((moves) => html("p", { class: "soft" }, moves)));
}

/** @param {string} text */
function adopt(text) {
  send("referee/adopt", text).then(({ id }) => (location.hash = `game/${id}`), showFailure);
}

part("pasted").addEventListener("submit", (event) => {
  event.preventDefault();
  const text = record.value;
  load(part("verdicts"), async () => {
    /** @type {{records: number, legal: number, verdicts: Verdict[]}} */
    const { records, legal, verdicts } = await send("referee/check", text);
    const left = records > verdicts.length ? ` The first ${verdicts.length} are shown, faults first.` : "";
    return [
      records !== 1 && html("p", {}, `${counted(records, "record")}, ${legal} legal.${left}`),
      ...verdicts.map(verdictView),
      records === 1 && legal === 1 &&
        html("button", { id: "adopt", class: "button large", click: () => adopt(text) }, "Carry on with this game"),
    ];
  });
});

// A record that is pasted, opened or played here, and the verdict on it.

import { load } from "../api.js";
import { counted, faultView, find, html, onSubmit, part, sentence } from "../dom.js";
import { call } from "./connection.js";
import { showFailure } from "./dialogs.js";
import { copyRecord } from "./menu.js";

/**
 * @typedef {object} Verdict
 * @property {number} record
 * @property {string} grade
 * @property {number | null} line
 * @property {string | null} rule
 * @property {import("../dom.js").Fault | null} fault
 * @property {string | null} remedy
 * @property {string[]} alternatives
 * @property {import("./shapes.js").View | null} view
 */

const record = find("record", HTMLTextAreaElement);
const picker = find("file", HTMLInputElement);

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

/** @param {string} text @param {string} [id] Of the game whose record it is. */
function check(text, id) {
  record.value = text;
  const carryOn = (/** @type {{id: string}} */ game) => (location.hash = `game/${game.id}`);
  const click = () => (id ? carryOn({ id }) : call("referee/adopt", text).then(carryOn, showFailure));
  load(part("verdicts"), async () => {
    /** @type {{records: number, legal: number, verdicts: Verdict[]}} */
    const { records, legal, verdicts } = await call("referee/check", text);
    const left = records > verdicts.length ? ` The first ${verdicts.length} are shown, faults first.` : "";
    return [
      records !== 1 && html("p", {}, `${counted(records, "record")}, ${legal} legal.${left}`),
      ...verdicts.map(verdictView),
      records === 1 && legal === 1 &&
        html("button", { id: "adopt", class: "button large", click }, "Carry on with this game"),
    ];
  }).then(() => part("verdicts").firstElementChild?.scrollIntoView({ block: "nearest" }));
}

/** A verdict is only ever on the text that is shown. */
const forgetVerdicts = () => load(part("verdicts"), async () => []);

/** @param {string} id */
export function checkMatch(id) {
  forgetVerdicts();
  call(`records/${id}`).then((position) => check(position.record, id), showFailure);
}

record.addEventListener("input", forgetVerdicts);
part("copy").addEventListener("click", () => copyRecord(record.value));
part("open").addEventListener("click", () => picker.click());
picker.addEventListener("change", () => {
  // The server reads a file in whichever encoding `check` would.
  for (const file of picker.files ?? []) call("referee/text", file).then((text) => check(text), showFailure);
  picker.value = "";
});
onSubmit(part("pasted"), () => check(record.value));

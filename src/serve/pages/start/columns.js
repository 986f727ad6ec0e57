// How the spreadsheet's columns were understood, and the user's corrections.

import { load } from "../api.js";
import { choose } from "../chooser.js";
import { counted, faultView, fill, find, html, inPageWords, offer, part } from "../dom.js";
import { change, draft, sendDraft, showPreview } from "./draft.js";

/** @typedef {{heading: string, role: string, examples: string[]}} Column */
/** @typedef {{named: number, found: number, linked: number, missing: string | null}} Art */
/** A further sheet that could be in the game. @typedef {{name: string, holds: string}} Other */
/**
 * @typedef {object} Survey
 * @property {string[]} sheets
 * @property {string | null} sheet
 * @property {Other[]} others
 * @property {Column[]} columns
 * @property {number} cards
 * @property {Art} art
 * @property {string} name For the game, unless the user has another.
 * @property {string} design The one that suits these columns.
 * @property {import("../dom.js").Fault[]} notes
 * @property {import("../dom.js").Fault[]} errors
 */

const ROLES = Object.entries({
  title: "Name of the card",
  copies: "Number of copies",
  cost: "Cost, in the corner",
  art: "Art",
  type: "Type line",
  text: "Rules text",
  flavor: "Flavour text",
  stat: "Stat, such as Attack",
  detail: "Detail, with its heading",
  color: "Picks the colour",
  face: "Finished picture of the face",
  back: "Finished picture of the back",
  id: "Id, not printed",
  translation: "Translation",
  unprinted: "Not printed",
});
const LAST_HEADER_ROW = 20;
const BESIDE = ["sample-card", "art", "others", "card-count"];
const form = find("reading", HTMLFormElement);
const next = find("to-designs", HTMLButtonElement);

/** @param {string} [focused] The heading whose list is to keep the focus. */
export async function showColumns(focused) {
  const { table = "", link } = draft.source ?? {};
  const isText = !link && /\.(csv|tsv|tab|txt)$/i.test(table);
  part("table-name").textContent = link ? "your Google Sheet" : table;
  part("header-field").hidden = /\.(json|ya?ml)$/i.test(table);
  part("encoding-field").hidden = part("separator-field").hidden = !isText;
  for (const select of form.querySelectorAll("select")) select.value = draft.reading[select.name] ?? "";
  next.disabled = true;
  if (focused === undefined) for (const id of ["columns", ...BESIDE]) fill(part(id));
  const asked = draft;
  await load(part("columns"), async () => {
    /** @type {Survey} */
    const survey = await sendDraft("survey");
    if (asked !== draft) return [];
    showSurvey(survey);
    const errors = survey.errors.filter(({ severity }) => severity === "error");
    const again = html("button", { class: "link", click: () => showColumns("") }, "read it again");
    return [
      ...errors.map((fault) => faultView(inPageWords(fault, form))),
      errors.length > 0 && !link && html("p", {},
        survey.columns.length > 0 ? "Correct a column below. Or" : "Go back and choose another. Or",
        " mend the spreadsheet, save it and ", again, "."),
      survey.columns.length > 0 && tableView(errors.length > 0 ? survey.columns.map(corrected) : survey.columns),
      ...survey.notes.map((fault) => faultView(inPageWords(fault, form))),
    ];
  });
  [...part("columns").querySelectorAll("select")].find(({ dataset }) => dataset.heading === focused)?.focus();
}

/** With errors, the server can tell only its guesses. @param {Column} column */
const corrected = (column) => ({ ...column, role: new Map(draft.roles).get(column.heading) ?? column.role });

/** @param {Survey} survey */
function showSurvey({ sheets, sheet, others, cards, art, errors, design }) {
  const list = find("sheet", HTMLSelectElement);
  offer(list, sheets);
  list.value = sheet ?? draft.reading.sheet ?? "";
  part("sheet-field").hidden = sheets.length < 2;
  next.disabled = errors.length > 0;
  if (next.disabled) return BESIDE.forEach((id) => fill(part(id)));
  fill(part("others"), others.length > 0 && othersView(others));
  part("card-count").textContent = counted(cards, "card");
  fill(part("art"), artView(art));
  showPreview(part("sample-card"), { design: draft.design ?? design, most: 1 });
}

/** @param {Other[]} others */
function othersView(others) {
  const keep = () => change({ others: ticks.filter(({ checked }) => checked).map(({ value }) => value) });
  /** @type {HTMLInputElement[]} */
  const ticks = others.map(({ name }) =>
    html("input", { type: "checkbox", value: name, checked: draft.others?.includes(name), change: keep }));
  const click = () => {
    const isAll = ticks.every(({ checked }) => checked);
    for (const tick of ticks) tick.checked = !isAll;
    keep();
  };
  return [
    html("span", {}, "Also take"),
    ...others.map(({ name, holds }, index) =>
      html("label", { class: "button" }, ticks[index], name, html("small", { class: "soft" }, holds))),
    others.length > 2 && html("button", { type: "button", class: "link", click }, "all of them"),
  ];
}

/** @param {Column[]} columns */
function tableView(columns) {
  const head = ["Column", "Holds", "On the card"].map((text) => html("th", { class: "eyebrow" }, text));
  return html("table", {}, html("thead", {}, html("tr", {}, head)), html("tbody", {}, columns.map(rowView)));
}

/** @param {Column} column */
function rowView({ heading, role, examples }) {
  const select = html("select", { "aria-label": `What ${heading} is for`, "data-heading": heading });
  // Only its heading makes a column a translation.
  offer(select, ROLES.filter(([known]) => (known === "translation") === (role === "translation")));
  select.value = role;
  select.disabled = role === "translation";
  select.onchange = () => {
    change({ roles: [...draft.roles.filter(([other]) => other !== heading), [heading, select.value]] });
    showColumns(heading);
  };
  return html("tr", { class: role },
    html("th", { scope: "row", dir: "auto" }, heading),
    html("td", { class: "soft", title: examples.join("\n") }, examples.join("  ·  ") || "(empty)"),
    html("td", {}, select));
}

/** @param {Art} art */
function artView({ named, found, linked, missing }) {
  if (named === 0) {
    return [html("p", { class: "soft" }, linked > 0
      ? `It links to ${counted(linked, "picture")}. Once the game is made, press “Fetch the linked pictures”.`
      : "No column names pictures. For art, add one with names such as wolf.png.")];
  }
  const click = async () => {
    const art = await choose({ title: "Choose the folder of your pictures", wanted: "pictures" });
    if (!art) return;
    change({ art });
    showColumns("");
  };
  if (found === named) return [html("p", { class: "fine" }, `✓ Found ${counted(named, "picture")}, all that it names`)];
  return [
    html("p", { class: "caution" }, `Found ${found} of ${counted(named, "picture")}. ${missing} is missing.`),
    html("button", { class: "button", click }, "Show where the pictures are…"),
  ];
}

const rows = Array.from({ length: LAST_HEADER_ROW }, (_, index) => `${index + 1}`);
offer(find("header-row", HTMLSelectElement), [["", "Guess"], ...rows, ["none", "There is none"]]);
form.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLSelectElement)) return;
  // Another sheet has another first row, and either has other headings.
  const reading = { ...(target.name !== "sheet" && draft.reading), [target.name]: target.value };
  change({ reading, roles: [], others: [] });
  showColumns();
});
next.onclick = () => (location.hash = "#designs");

// The view of jobs: a menu of them, and for each a form, a button and what came of it.

import { ask } from "../api.js";
import { fill, html, onSubmit, part } from "../dom.js";
import { Fields } from "./fields.js";
import { JOBS } from "./job-list.js";
import { Job } from "./job.js";
import { outcomeView } from "./outcome.js";
import { showSources } from "./sources.js";

/** @typedef {import("./main.js").Game} Game */

/** @type {Game | undefined} */
let game;

/** @param {import("./job-list.js").Kind} kind */
function newPanel(kind) {
  const [fields, obstacle, place] = [new Fields(kind.fields ?? []), html("p", { class: "caution" }), html("div")];
  const button = html("button", { class: "button primary large" }, kind.button);
  const form = html("form", { class: "stack" }, fields.views, html("p", {}, button));
  const job = new Job(place, {
    doing: kind.doing ?? "Making",
    path: ({ key }) => `own/games/${key}/jobs/${kind.id}`,
    request: () => fields.values(),
    show: (outcome, { cards }) => {
      if (game) followDesk(game);
      return outcomeView(outcome, form, cards);
    },
    form,
    afterSave: kind.afterSave,
  });
  onSubmit(form, () => job.start());
  const panel = html("section", { id: `job-${kind.id}`, class: "panel stack job", hidden: true },
    html("h2", {}, kind.title), html("p", { class: "soft" }, kind.about), obstacle, form, place);
  return { kind, panel, fields, obstacle };
}

const panels = Object.values(JOBS).flat().map(newPanel);
const menu = html("nav", { "aria-label": "Jobs" }, Object.entries(JOBS).flatMap(([heading, kinds]) => [
  html("h3", { class: "eyebrow" }, heading),
  ...kinds.map(({ id, title }) => html("a", { href: `#jobs/${id}` }, title)),
]));
fill(part("jobs-view"), menu, panels.map(({ panel }) => panel));

/** Shows the job that the address names. */
export function showJob() {
  const shown = panels.find(({ kind }) => location.hash === `#jobs/${kind.id}`) ?? panels[0];
  for (const { panel } of panels) panel.hidden = panel !== shown.panel;
  const hash = `#jobs/${shown.kind.id}`;
  for (const link of menu.querySelectorAll("a")) link.ariaCurrent = link.hash === hash ? "page" : null;
}

/** Fills in the options, and the line that says which file to edit. @param {Game} next */
export async function followDesk(next) {
  game = next;
  /** @type {import("./job-list.js").Desk | null} */
  const desk = await ask(`own/games/${next.key}/desk`).catch(() => null);
  if (!desk || game !== next) return;
  const facts = { ...desk, game };
  for (const { kind, fields, obstacle } of panels) {
    fields.follow(facts);
    obstacle.textContent = kind.obstacle?.(facts) || "";
    obstacle.hidden = !obstacle.textContent;
  }
  showSources(desk, game);
}

// The user's own cards in each design, and the making of the game.

import { load } from "../api.js";
import { choose } from "../chooser.js";
import { fill, find, html, offer, onSubmit, part } from "../dom.js";
import { change, draft, sendDraft, showGame, showPreview } from "./draft.js";

const CARDS_SHOWN = 3;
const size = find("size", HTMLSelectElement);
const name = find("game-name", HTMLInputElement);
const make = find("make", HTMLButtonElement);

/** How many times other cards have been asked for. */
let turn = 0;

/** @param {import("./main.js").Start} start */
export function showDesigns({ designs, sizes, parent }) {
  offer(size, sizes.map(([known, measures]) => [known, `${known}, ${measures}`]));
  size.value = draft.size ?? sizes[0][0];
  part("parent").textContent = draft.parent ?? parent;
  fill(part("designs"));
  load(part("refusal"), async () => {
    /** @type {import("./columns.js").Survey} */
    const survey = await sendDraft("survey");
    const isFinished = survey.columns.some(({ role }) => role === "face");
    const own = { name: survey.design, title: "Your own pictures", description: "Each card is a finished picture" };
    name.value = draft.name ?? survey.name;
    fill(part("designs"), (isFinished ? [own] : designs).map((design) => html("label", { class: "panel" },
      html("span", { class: "cards", "data-design": design.name }),
      html("input", {
        type: "radio",
        name: "design",
        value: design.name,
        checked: isFinished || design.name === (draft.design ?? survey.design),
        change: () => change({ design: design.name }),
      }),
      html("strong", {}, design.title),
      html("small", { class: "soft" }, design.description))));
    drawCards();
    return [];
  });
}

function drawCards() {
  for (const place of part("designs").querySelectorAll("span")) {
    showPreview(place, { design: place.dataset.design, most: CARDS_SHOWN, turn });
  }
}

size.onchange = () => {
  change({ size: size.value });
  drawCards();
};
name.oninput = () => change({ name: name.value });
part("other-cards").onclick = () => {
  turn += 1;
  drawCards();
};
part("back").onclick = () => (location.hash = draft.source?.sample ? "" : "#columns");
part("choose-parent").onclick = async () => {
  const parent = await choose({ title: "Choose where to keep the game’s folder", wanted: "folders" });
  if (!parent) return;
  change({ parent });
  part("parent").textContent = parent;
};
onSubmit(part("making"), async () => {
  make.disabled = true;
  await load(part("refusal"), async () => {
    const design = part("designs").querySelector("input:checked")?.getAttribute("value");
    const { game } = await sendDraft("new", { name: name.value, design });
    change({ source: null });
    showGame(game);
    return [];
  });
  make.disabled = false;
});

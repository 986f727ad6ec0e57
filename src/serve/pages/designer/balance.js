// The simulator's charts, played again after every save.

import { faultView, find, html, offer, onSubmit, part } from "../dom.js";
import { Job } from "./job.js";

const [games, bots, against] = ["games", "bots", "against"].map((id) => find(id, HTMLSelectElement));
const rules = find("house-rules", HTMLInputElement);

const job = new Job(part("balance"), {
  doing: "Playing",
  path: ({ key }) => `games/${key}/simulate`,
  request: (game) => {
    offer(bots, matchups(game));
    return { games: Number(games.value), bots: bots.value.split(","), rules: rules.value, since: against.value };
  },
  show,
  afterSave: "repeat",
  startsItself: true,
});

/** @param {import("./main.js").Game} game @returns {string[][]} The value of `--bots`, and its label. */
function matchups({ bots: names, seats }) {
  const rivals = seats > 1 ? names.filter((name) => name !== "random") : [];
  const alike = names.map((name) => [name, `${seats === 2 ? "Both" : "All"} ${name}`]);
  const mixed = rivals.map((name) => [name + ",random".repeat(seats - 1), `One ${name}, against random`]);
  return [...alike, ...mixed];
}

/** @param {{chart: string, table: string, warnings: import("../dom.js").Fault[], olds: string[]}} simulation */
function show({ chart, table, warnings, olds }) {
  offer(against, [["", "Today's cards alone"], ...olds.map((name) => [name, `Compare with ${name}`])]);
  against.hidden = olds.length === 0;
  const alt = "Charts of the simulation. The same figures follow as text.";
  return [
    ...warnings.map(faultView),
    html("img", { src: `data:image/svg+xml,${encodeURIComponent(chart)}`, alt }),
    html("details", { class: "panel" },
      html("summary", {}, "The figures as text"),
      html("pre", { tabindex: 0 }, table)),
  ];
}

onSubmit(part("simulation"), () => job.start());
for (const select of [games, bots, against]) select.addEventListener("change", () => job.start());

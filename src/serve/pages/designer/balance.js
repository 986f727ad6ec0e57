// The simulator's charts, played again after every save.

import { load, send } from "../api.js";
import { faultView, find, html, offer, part } from "../dom.js";

const [games, bots, against] = ["games", "bots", "against"].map((id) => find(id, HTMLSelectElement));
const rules = find("house-rules", HTMLInputElement);

/** @param {import("./main.js").Game} game */
export function showBalance({ key }) {
  part("simulation").onsubmit = (event) => {
    event.preventDefault();
    simulate(key);
  };
  for (const select of [games, bots, against]) select.onchange = () => simulate(key);
  simulate(key);
}

/** @param {string} key */
function simulate(key) {
  const asked = { games: Number(games.value), bots: bots.value.split(","), rules: rules.value, since: against.value };
  load(part("balance"), async () => {
    /** @type {{chart: string, table: string, warnings: import("../dom.js").Fault[], olds: string[]}} */
    const { chart, table, warnings, olds } = await send(`games/${key}/simulate`, asked);
    /** @type {[string, string][]} */
    const comparisons = olds.map((name) => [name, `Compare with ${name}`]);
    offer(against, [["", "Today's cards alone"], ...comparisons]);
    against.hidden = olds.length === 0;
    const alt = "Charts of the simulation. The same figures follow as text.";
    return [
      ...warnings.map(faultView),
      html("img", { src: `data:image/svg+xml,${encodeURIComponent(chart)}`, alt }),
      html("details", { class: "panel" },
        html("summary", {}, "The figures as text"),
        html("pre", { tabindex: 0 }, table)),
    ];
  });
}

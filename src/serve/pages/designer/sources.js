// Which file the cards come from, and choosing another.

import { load, send } from "../api.js";
import { choose } from "../chooser.js";
import { fill, html, part } from "../dom.js";
import { opener } from "./outcome.js";

/** @typedef {import("./job-list.js").Desk} Desk */
/** @typedef {import("./main.js").Game} Game */

const lost = html("div", { class: "stack" });

/** @param {Desk} desk @param {Game} game */
export function showSources(desk, game) {
  fill(part("sources"), sourcesView(desk, game));
  fill(lost, desk.lost.map((path) =>
    html("div", {}, replacer(game, path, `Show where ${path.split(/[\\/]/).at(-1)} is now…`, "button primary"))));
  if (desk.lost.length > 0) part("errors").querySelector("h2 + p")?.replaceWith(lost);
}

/** @param {Desk} desk @param {Game} game */
function sourcesView({ tables, folder, has_links: hasLinks, has_linked_pictures: hasPictures }, game) {
  const pull = () => part("job-pull").querySelector("form")?.requestSubmit();
  const folderButton = folder ? [" · ", opener(folder, "Show the game’s folder", "link")] : [];
  if (hasLinks) {
    const link = html("a", { href: "#jobs/pull", click: pull }, "pull it again");
    return ["To change these cards, edit your Google Sheet, and ", link, ...folderButton];
  }
  if (tables.length === 0 && !folder && game.errors.length === 0) {
    return ["This game is built in. To change it, ", html("a", { href: "/start" }, "make your own copy"), "."];
  }
  const files = tables.flatMap((table, index) => [
    index > 0 ? ", " : "To change these cards, edit and save ",
    html("code", {}, table.path), " ", opener(table, "Open it", "link"),
    ...(folder ? [" · ", replacer(game, table.path, "Use another…", "link")] : []),
  ]);
  if (hasPictures) files.push(" · ", html("a", { href: "#jobs/pull", click: pull }, "Fetch the linked pictures"));
  return [...files, ...folderButton.slice(files.length > 0 ? 0 : 1)];
}

/** @param {Game} game @param {string} old @param {string} words @param {string} style */
function replacer({ key }, old, words, style) {
  const trouble = html("span", { class: "trouble" });
  const click = async () => {
    const path = await choose({ title: "Choose the spreadsheet of this game’s cards", wanted: "tables" });
    if (path) load(trouble, () => send(`own/games/${key}/jobs/table`, { old, new: path }).then(() => []));
  };
  return html("span", { class: "opener" }, html("button", { type: "button", class: style, click }, words), trouble);
}

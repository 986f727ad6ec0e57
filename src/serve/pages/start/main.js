// The start page: the ways to a new game, and the games that there are.

import { ask, load, send } from "../api.js";
import { choose } from "../chooser.js";
import { counted, faultView, fill, find, html, onSubmit, part, picture } from "../dom.js";
import { offerQuit } from "../quit.js";
import { showColumns } from "./columns.js";
import { showDesigns } from "./designs.js";
import { begin, draft, showGame } from "./draft.js";

/** @typedef {{path: string} | {shipped: string} | {example: string}} Source */
/**
 * @typedef {object} Start
 * @property {{name: string, path: string}[]} recent
 * @property {string[]} shipped
 * @property {string[]} examples
 * @property {{name: string, title: string, description: string}[]} designs
 * @property {[string, string][]} sizes Names and measures.
 * @property {string} parent The folder that new games go in.
 * @property {string | null} table The spreadsheet that the program was started with.
 * @property {import("../dom.js").Fault[]} faults From starting the program.
 */

/** @param {Start} start */
function showView(start) {
  const shown = ["columns", "designs"].find((name) => draft.source && `#${name}` === location.hash) ?? "home";
  for (const name of ["home", "columns", "designs"]) part(`${name}-view`).hidden = name !== shown;
  for (const name of ["columns", "designs"]) part(`${name}-step`).ariaCurrent = name === shown ? "step" : null;
  part("steps").hidden = shown === "home";
  scrollTo(0, 0);
  if (shown === "home" && !part("shipped").firstChild) showShelves(start);
  if (shown === "columns") showColumns();
  if (shown === "designs") showDesigns(start);
}

/**
 * Says at the top of the page what is being done, and then why it failed.
 * @param {string} doing @param {() => Promise<void>} work
 */
function attempt(doing, work) {
  scrollTo(0, 0);
  fill(part("trouble"), html("p", {}, `${doing}…`));
  return load(part("trouble"), () => work().then(() => []));
}

/** @param {Source} source */
async function open(source) {
  /** @type {{game: string} | {table: string}} */
  const opened = await send("own/open", source);
  if ("game" in opened) showGame(opened.game);
  else begin(opened);
}

/** @param {string} shipped A game or an example. */
function copy(shipped) {
  attempt("Copying", async () => showGame((await send("own/copy", { shipped })).game));
}

/** @param {string} name @param {Source} source @param {import("../dom.js").Child} below */
function gameView(name, source, below) {
  const [fan, title, count] = [html("span", { class: "fan" }), html("strong", {}, name), html("small", {})];
  send("own/cover", source).then((/** @type {import("./draft.js").Preview} */ cover) => {
    fill(fan, cover.faces.map((face) => picture({ ...face, text: "" })));
    title.textContent = cover.name;
    count.textContent = counted(cover.cards, "card");
  }, () => (count.textContent = "It has errors to mend"));
  const click = () => ("example" in source ? copy(name) : attempt(`Opening ${name}`, () => open(source)));
  return html("li", { class: "panel" }, html("button", { click }, fan, title, count), below);
}

/** @param {Start} start */
function showShelves({ recent, shipped, examples }) {
  fill(part("recent"),
    recent.map(({ name, path }) => gameView(name, { path }, html("code", { title: path }, html("bdi", {}, path)))),
    recent.length === 0 && html("li", { class: "none soft" }, "The games that you make or open will be here."));
  const copier = (/** @type {string} */ name) =>
    html("button", { class: "link", click: () => copy(name) }, "Make my own copy");
  fill(part("shipped"), shipped.map((name) => gameView(name, { shipped: name }, copier(name))));
  fill(part("examples"), examples.map((name) => gameView(name, { example: name }, copier(name))));
}

/** A browser does not say where a dropped file is, so the server looks for it. @param {DataTransfer} dropped */
function takeDrop({ files: [file], items: [item] }) {
  const isFolder = item?.webkitGetAsEntry()?.isDirectory;
  const known = { name: file.name, file: isFolder ? null : [file.size, Math.floor(file.lastModified / 1000)] };
  attempt(`Looking for ${file.name}`, async () => {
    const title = `Show where ${file.name} is kept`;
    const path = await send("own/dropped", known) ??
      await choose({ title, wanted: isFolder ? "folders" : "tables", takesGames: true });
    if (path) await open({ path });
  });
}

part("choose-table").onclick = async () => {
  const table = await choose({ title: "Choose the spreadsheet of your cards", wanted: "tables" });
  if (table) begin({ table });
};
part("sample").onclick = () => begin({ sample: true });
part("choose-game").onclick = async () => {
  const path = await choose({ title: "Choose a game’s folder", wanted: "folders", takesGames: true });
  if (path) attempt("Opening", () => open({ path }));
};
onSubmit(part("google"), () => {
  const link = find("link", HTMLInputElement).value.trim();
  attempt("Fetching the sheet", async () => begin({ link, table: await send("own/sheet", { link }) }));
});
for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
  addEventListener(type, (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    part("new").classList.toggle("aimed-at", type === "dragover");
    if (type !== "drop") return;
    location.hash = "";
    takeDrop(event.dataTransfer);
  });
}

offerQuit(part("quit"));
// The address alone leads to a game once one is open, and Back must lead here.
history.replaceState(null, "", `/start${location.hash}`);
load(part("trouble"), async () => {
  /** @type {Start} */
  const start = await ask("own/start");
  addEventListener("hashchange", () => showView(start));
  if (start.table && !sessionStorage.getItem(`begun ${start.table}`)) {
    sessionStorage.setItem(`begun ${start.table}`, "yes");
    begin({ table: start.table });
  } else showView(start);
  return start.faults.map(faultView);
});

// Chooses a file or a folder on this computer. The browser's own chooser would give a copy, and never the path.

import { load, send } from "./api.js";
import { counted, fill, html, icon, onSubmit, openDialog } from "./dom.js";

/** @typedef {{name: string, path: string}} Place */
/** @typedef {Place & {kind: "folder" | "game" | "file", seconds: number, title: string | null}} Entry */
/**
 * @typedef {object} Listing
 * @property {string} path
 * @property {string | null} parent
 * @property {Place[]} places
 * @property {Entry[]} entries
 * @property {number} more
 * @property {string | null} file The file that was named in place of a folder.
 */
/**
 * @typedef {object} Wish
 * @property {string} title
 * @property {"tables" | "saves" | "pictures" | "profiles" | "folders"} wanted The files to list; pictures only show.
 * @property {string} [start]
 * @property {boolean} [takesGames] A click on a game's folder chooses it.
 */

const NOTHING = {
  tables: "There is no spreadsheet here.",
  saves: "There is no save here.",
  pictures: "There is no picture here.",
  profiles: "There is no colour profile here.",
  folders: "There is no folder in this one.",
};
const date = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {Wish} wish @returns {Promise<string | null>} Null if the user gives up. */
export function choose({ title, wanted, start, takesGames }) {
  const takesFolder = wanted === "pictures" || wanted === "folders";
  const path = html("input", { type: "text", "aria-label": "Path", spellcheck: "false", autocomplete: "off" });
  const up = html("button", { type: "button", class: "button", "aria-label": "Up one folder" }, "↑ Up");
  const address = html("form", { class: "row" }, up, path, html("button", { class: "button" }, "Go"));
  const [places, list] = [html("nav", { "aria-label": "Places" }), html("div", { class: "entries" })];
  const take = html("button", { class: "button primary", hidden: !takesFolder }, "Use this folder");
  /** @type {HTMLDialogElement} */
  const dialog = html("dialog", { class: "chooser", "aria-label": title },
    html("h2", {}, title), address, places, list,
    html("div", { class: "row" },
      html("span", { class: "soft" }, "You can also paste a path in the box at the top."),
      html("button", { class: "button", click: () => dialog.close() }, "Cancel"), take));

  /** @param {string} where */
  const enter = (where, isChoice = false) => load(list, async () => {
    /** @type {Listing} */
    const listing = await send("own/folder", { path: where, wanted });
    if (listing.file && !takesFolder) dialog.close(listing.file);
    else if (isChoice) dialog.close(listing.path);
    path.value = listing.path;
    localStorage.setItem(`folder of ${wanted}`, listing.path);
    up.disabled = listing.parent === null;
    up.onclick = () => enter(listing.parent ?? "");
    fill(places, listing.places.map((place) =>
      html("button", { "aria-current": place.path === listing.path && "true", click: () => enter(place.path) },
        place.name)));
    list.scrollTop = 0;
    return [
      ...listing.entries.map(entryView),
      listing.more > 0 && html("p", { class: "soft" }, `And ${counted(listing.more, "more file")}.`),
      listing.entries.length === 0 && html("p", { class: "soft" }, NOTHING[wanted]),
    ];
  });

  /** @param {Entry} entry */
  function entryView(entry) {
    const isChoice = entry.kind === "file" || (entry.kind === "game" && takesGames);
    const button = html("button", { disabled: entry.kind === "file" && takesFolder },
      icon(entry.kind),
      html("span", {}, entry.title ?? entry.name, entry.title && html("small", { class: "soft" }, entry.name)),
      html("span", { class: "soft" },
        entry.kind === "file" ? date.format(entry.seconds * 1000) : entry.kind === "game" && "a game"));
    // Those who double-click must not land on whatever takes the folder's place.
    button.onclick = ({ detail }) => detail < 2 && (isChoice ? dialog.close(entry.path) : enter(entry.path));
    return button;
  }

  onSubmit(address, () => enter(path.value));
  take.onclick = () => enter(path.value, true);
  document.body.append(dialog);
  openDialog(dialog);
  enter(start ?? localStorage.getItem(`folder of ${wanted}`) ?? "")
    // That folder is gone.
    .then(() => (places.firstChild ? undefined : enter("")));
  return new Promise((resolve) => dialog.addEventListener("close", () => {
    dialog.remove();
    resolve(dialog.returnValue || null);
  }));
}

// Links to the PDF and the Tabletop Simulator files.

import { load, send } from "../api.js";
import { html, part } from "../dom.js";

/** @typedef {{path: string, bytes: number}} File */

/** @param {import("./main.js").Game} game */
export function showFiles({ key }) {
  for (const name of ["print", "tts"]) {
    part(`build-${name}`).onclick = () => load(part(`files-${name}`), async () => {
      /** @type {{folder: string, files: File[]}} */
      const { folder, files } = await send(`games/${key}/build/${name}`);
      const byDepth = files.toSorted((one, other) => one.path.split("/").length - other.path.split("/").length);
      return [
        html("ul", { class: "files" }, byDepth.map((file) => link(key, file))),
        html("p", { class: "soft" }, "They are also in ", html("code", {}, folder)),
      ];
    });
  }
}

/** @param {string} key @param {File} file */
function link(key, { path, bytes }) {
  const href = `/files/${key}/${path.split("/").map(encodeURIComponent).join("/")}`;
  const size = bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
  return html("li", {},
    html("a", { href, download: true }, path.slice(path.indexOf("/") + 1)),
    html("span", { class: "soft" }, size));
}

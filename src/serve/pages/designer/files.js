// Links to the PDF and the Tabletop Simulator files.

import { counted, faultView, html, part } from "../dom.js";
import { Job } from "./job.js";

/** @typedef {{path: string, bytes: number}} File */

for (const name of ["print", "tts"]) {
  const job = new Job(part(`files-${name}`), { doing: "Making", path: `build/${name}`, show });
  part(`build-${name}`).addEventListener("click", () => job.start());
}

/**
 * @param {{folder: string, files: File[], warnings: import("../dom.js").Fault[]}} built
 * @param {import("./main.js").Game} game
 */
function show({ folder, files, warnings }, { key }) {
  if (files.length === 0) return [html("p", {}, "There is nothing to make: no deck has a card.")];
  const byDepth = files.toSorted((one, other) => one.path.split("/").length - other.path.split("/").length);
  return [
    warnings.length > 0 &&
      html("p", { class: "caution" }, `Made, but with ${counted(warnings.length, "warning")}: see below.`),
    html("ul", { class: "files" }, byDepth.map((file) => link(key, file))),
    html("p", { class: "soft" }, "They are also in ", html("code", {}, folder)),
    ...warnings.map(faultView),
  ];
}

/** @param {string} key @param {File} file */
function link(key, { path, bytes }) {
  const href = `/files/${key}/${path.split("/").map(encodeURIComponent).join("/")}`;
  const size = bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
  return html("li", {},
    html("a", { href, download: true }, path.slice(path.indexOf("/") + 1)),
    html("span", { class: "soft" }, size));
}

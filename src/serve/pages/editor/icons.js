// The editor's small pictures, as lines on a grid of 20 by 20.

import { svg } from "../dom.js";

/** @type {Record<string, string>} */
const LINES = {
  text: "M4 6V4h12v2M10 4v12M7.5 16h5",
  image: "M3 4h14v12H3zM3 14l4.5-4.5L12 14l2-2 3 3M13 7.5h.1",
  rect: "M3 5h14v10H3z",
  ellipse: "M3.5 10a6.5 6.5 0 1 0 13 0a6.5 6.5 0 1 0-13 0",
  path: "M10 3l7 5-2.5 8.5h-9L3 8z",
  group: "M3 5h5l2 2h7v9H3z",
  left: "M3 5h14M3 10h8M3 15h11",
  center: "M3 5h14M6 10h8M4.5 15h11",
  right: "M3 5h14M9 10h8M6 15h11",
  justify: "M3 5h14M3 10h14M3 15h14",
  top: "M3 3.5h14M10 16V7.5M7 10l3-3 3 3",
  middle: "M3 10h14M10 2v5M8 5l2 2 2-2M10 18v-5M8 15l2-2 2 2",
  bottom: "M3 16.5h14M10 4v8.5M7 10l3 3 3-3",
  duplicate: "M7 7h10v10H7zM13 4V3H3v10h1",
  forward: "M10 16V4M5 9l5-5 5 5",
  backward: "M10 4v12M5 11l5 5 5-5",
  delete: "M3.5 5.5h13M8 5V3h4v2M5 6l1 11h8l1-11",
};

/** @param {string} name */
export const glyph = (name) =>
  svg("svg", { class: "glyph", viewBox: "0 0 20 20", "aria-hidden": "true" }, svg("path", { d: LINES[name] ?? "" }));

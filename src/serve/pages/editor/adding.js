// New layers, and the pictures and fonts that are dropped on the page or chosen from it.

import { Failure, ask } from "../api.js";
import { fill, find, html, offer, part } from "../dom.js";
import { cellFormula, headings, holdsPictures, pictureFormula } from "./columns.js";
import { under } from "./dragging.js";
import { MM, rounded, scaleOf } from "./geometry.js";
import { glyph } from "./icons.js";
import { KINDS, frontLayer } from "./layers.js";
import { inTurn, lineOf, on, save, saveNow, select, selectedLayer, state } from "./session.js";
import { onCard } from "./stage.js";

/** @typedef {import("./geometry.js").Point} Point */
/** @typedef {import("./shapes.js").Edit} Edit */
/** @typedef {{kind: "picture", path: string, shape: number} | {kind: "font", family: string}} Dropped */

const LARGEST_MB = 100;
const [chooser, columns] = [find("file", HTMLInputElement), find("add-column", HTMLSelectElement)];

/**
 * A box round a point, or else in the middle, that stays on the card.
 * @param {number} share Of the card's shorter side that its longer one takes.
 * @param {number} shape @param {Point} [point]
 */
function boxAt(share, shape, point) {
  const { width = 180, height = 252, boxes = [] } = state.drawn ?? {};
  const longer = share * Math.min(width, height);
  const [across, down] = shape > 1 ? [longer, longer / shape] : [longer * shape, longer];
  const x = Math.min(Math.max((point?.x ?? width / 2) - across / 2, 0), width - across);
  let y = Math.min(Math.max((point?.y ?? height / 2) - down / 2, 0), height - down);
  // It must not hide the one that was added before it.
  const isTaken = () =>
    boxes.some((box) => [x, y].every((at, axis) => Math.abs(box.frame[axis] * scaleOf(box) - at) < 0.5));
  while (!point && isTaken() && y + 1.5 * down < height) y += down / 2;
  return [x, y, across, down].map((points) => `${rounded(points / scaleOf(boxes[0]) / MM, 10)}mm`);
}

/** @param {string} id @param {Record<string, unknown>} keys */
const add = (id, keys) => save({ do: "add", id, keys }, { select: frontLayer });

/** Whether the middle of the card is dark. */
function isDark() {
  const [{ picture }, pen] = [state, new OffscreenCanvas(9, 9).getContext("2d")];
  if (!pen || !picture?.naturalWidth) return false;
  pen.imageSmoothingQuality = "high";
  pen.drawImage(picture, 0, 0, 9, 9);
  const [red, green, blue] = pen.getImageData(4, 4, 1, 1).data;
  return 0.3 * red + 0.6 * green + 0.1 * blue < 140;
}

/** Its size suits a token or a board as well as a card. @param {string} text */
function textKeys(text) {
  const box = boxAt(0.7, 4.5);
  const size = `${Math.max(Math.round(parseFloat(box[3]) * MM / 2), 6)}pt`;
  return { type: "text", text, box, size, color: isDark() ? "#ffffff" : "#000000", align: "center", valign: "middle" };
}

/** @param {File} file @returns {Promise<Dropped>} */
function upload(file) {
  if (file.size > LARGEST_MB * 1e6) {
    throw new Failure(413,
      { message: `${file.name} is over the limit of ${LARGEST_MB} MB`, hint: "save a smaller copy" });
  }
  const query = Object.entries({ card: state.card, side: state.side, language: state.language, name: file.name })
    .map(([key, value]) => `${key}=${encodeURIComponent(value)}`).join("&");
  // A dropped folder comes as a file that cannot be read.
  const bytes = file.arrayBuffer().catch(() => new ArrayBuffer(0));
  return bytes.then((body) => ask(`own/design/${state.key}/file?${query}`, { method: "POST", body }));
}

/**
 * A picture becomes a new layer. A font goes to the text that it fell on, or the selected text, or else all text.
 * @param {Dropped} dropped @param {Point} [point]
 * @returns {Edit}
 */
function useOf(dropped, point) {
  if (dropped.kind === "picture") {
    const keys = { type: "image", src: dropped.path, box: boxAt(0.45, dropped.shape, point), fit: "contain" };
    return { do: "add", id: dropped.path.replace(/^.*\/|\.\w+$/g, ""), keys };
  }
  const candidates = [...(point ? under(point) : []).map(({ layer }) => lineOf(layer).at(-1)), selectedLayer()];
  const text = candidates.find((layer) => layer?.kind === "text");
  if (!text) return { do: "define", path: ["style", "default", "font"], value: dropped.family };
  return { do: "set", layer: text.name, keys: { font: dropped.family } };
}

/** @param {File} file @param {(dropped: Dropped) => Edit} use */
const takeIn = (file, use) => inTurn(async () => {
  const edit = use(await upload(file));
  if (await saveNow(edit)) select(edit.do === "add" ? frontLayer()?.name ?? "" : edit.layer ?? state.selected);
});

/** @param {"picture" | "font"} kind @param {(value: string) => Edit} [edit] Uses its path or its family. */
export function chooseFile(kind, edit) {
  chooser.accept = kind === "font" ? ".ttf,.otf,.ttc" : ".png,.jpg,.jpeg,.webp,.gif,.bmp,.svg";
  chooser.value = "";
  chooser.onchange = () => [...chooser.files ?? []].forEach((file) => takeIn(file, (dropped) =>
    edit && dropped.kind === kind ? edit(dropped.kind === "font" ? dropped.family : dropped.path) : useOf(dropped)));
  chooser.click();
}

fill(part("add-buttons"), Object.entries({
  text: () => add("text", textKeys("New text")),
  image: () => chooseFile("picture"),
  rect: () => add("box", { type: "rect", box: boxAt(0.45, 1.6), fill: "#d9b96e", radius: "1mm" }),
  ellipse: () => add("oval", { type: "ellipse", box: boxAt(0.25, 1), fill: "#d9b96e" }),
}).map(([kind, click]) => html("button", { click }, glyph(kind), KINDS[kind])));

on(["sheet"], () => offer(columns, [["", "A column of the table…"], ...headings()]));
columns.addEventListener("change", () => {
  const heading = columns.value;
  columns.value = "";
  columns.blur();
  if (!holdsPictures(heading)) add(heading, textKeys(cellFormula(heading)));
  else add(heading, { type: "image", src: pictureFormula(heading), box: boxAt(0.6, 1.3) });
});

/** @param {DragEvent} event */
const hasFiles = ({ dataTransfer }) => Boolean(dataTransfer?.types.includes("Files"));

addEventListener("dragover", (event) => {
  if (!hasFiles(event)) return;
  event.preventDefault();
  part("dropping").hidden = false;
});
addEventListener("dragleave", ({ relatedTarget }) => relatedTarget || (part("dropping").hidden = true));
addEventListener("drop", (event) => {
  part("dropping").hidden = true;
  if (!hasFiles(event)) return;
  event.preventDefault();
  const isOnCard = event.target instanceof Node && part("proof").contains(event.target);
  const point = isOnCard ? onCard(event) : undefined;
  for (const file of event.dataTransfer?.files ?? []) takeIn(file, (dropped) => useOf(dropped, point));
});

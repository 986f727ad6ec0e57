// Which layer is under the pointer, and where a dragged one comes to rest. Lengths are in points.

/** @typedef {import("./shapes.js").Box} Box */
/** @typedef {import("./shapes.js").Drawn} Drawn */
/** @typedef {{x: number, y: number}} Point */

export const MM = 72 / 25.4;

/** @param {number} number */
export const rounded = (number, fineness = 100) => Math.round(number * fineness) / fineness + 0;

/** How much larger the card is than the template's own lengths say. @param {Box | undefined} box */
export const scaleOf = (box) => (box ? Math.hypot(box.to_card[0], box.to_card[1]) : 1);
/** @param {Box} box */
const isUpright = (box) => Math.abs(box.to_card[1]) < 1e-6 && box.to_card[0] > 0;

/** A step on the card, along the box's own sides. @param {Box} box @param {Point} step */
const alongSides = (box, { x, y }) => new DOMMatrix(box.to_card).inverse().transformPoint({ x, y, w: 0 });

/** Its least, middle and most on the card, across and then down. @param {Box} box */
function spans({ frame: [x, y, width, height], to_card: toCard }) {
  const corners = [[x, y], [x + width, y], [x, y + height], [x + width, y + height]]
    .map(([across, down]) => new DOMMatrix(toCard).transformPoint({ x: across, y: down }));
  return [corners.map((corner) => corner.x), corners.map((corner) => corner.y)]
    .map((all) => [Math.min(...all), (Math.min(...all) + Math.max(...all)) / 2, Math.max(...all)]);
}

/** How far inside its edge a point is; below zero outside. @param {Box} box @param {Point} point */
export function depthIn({ taken: [left, top, width, height], to_card: toCard }, point) {
  const { x, y } = new DOMMatrix(toCard).inverse().transformPoint(point);
  return Math.min(x - left, y - top, left + width - x, top + height - y);
}

/**
 * The boxes that show something at a point, from the front. Those over half the card come last, with its art first
 * among them, since a frame or a shade often lies over what is meant.
 * @param {Drawn} drawn @param {Point} point @param {number} reach How near to a line is on it.
 * @param {(box: Box) => number} heightOf Of its layer in the stack. @param {(box: Box) => boolean} isArt
 */
export function boxesAt({ boxes, width, height }, point, reach, heightOf, isArt) {
  const bulk = (/** @type {Box} */ box) => {
    const share = (box.taken[2] * box.taken[3] * scaleOf(box) ** 2) / (width * height);
    return share < 0.5 || !box.is_filled ? 0 : isArt(box) ? 0.1 : rounded(share, 20);
  };
  const isHit = (/** @type {Box} */ box) => {
    const [depth, isThin] = [depthIn(box, point), Math.min(box.taken[2], box.taken[3]) < 2 * reach];
    return box.is_filled ? depth >= (isThin ? -reach : 0) : box.has_border && Math.abs(depth) < reach;
  };
  return boxes.filter(isHit).sort((one, other) => bulk(one) - bulk(other) || heightOf(other) - heightOf(one));
}

/** The lines to snap to, across and then down. @param {Drawn} drawn @param {Box[]} others */
export function snapLines({ width, height, guides, bleed }, others) {
  const seen = others.filter((box) => isUpright(box) && (box.is_filled || box.has_border)).map(spans);
  return [width, height].map((side, axis) =>
    [side / 2, ...guides.flatMap((box) => [box[axis], box[axis] + box[axis + 2]]), -bleed, side + bleed,
      ...seen.flatMap((span) => span[axis])]);
}

/**
 * Draws a step to the nearest line within reach, or else to a tenth of a millimetre.
 * @param {Box} box @param {Point} step @param {number[][]} lines @param {number} reach
 * @param {number[]} [grip] For each axis, -1 or 1 for the side that is dragged, or 0. With none, the box moves whole.
 */
export function snapped(box, step, lines, reach, grip) {
  const [across, down] = spans(box).map((span, axis) => {
    const by = axis === 0 ? step.x : step.y;
    const edges = !grip ? span : grip[axis] && isUpright(box) ? [span[1 + grip[axis]]] : [];
    const stops = lines[axis].flatMap((line) => edges.map((edge) => ({ line, by: line - edge })));
    const miss = (/** @type {{by: number}} */ stop) => rounded(Math.abs(stop.by - by));
    // Its own place wins, so that a sideways drag does not wander.
    if (Math.abs(by) < reach) return { by: 0, line: stops.find((stop) => Math.abs(stop.by) < 0.02)?.line };
    const [nearest] = stops.filter((stop) => miss(stop) < reach).sort((one, other) => miss(one) - miss(other));
    return nearest ?? { by: rounded(by / MM, 10) * MM, line: undefined };
  });
  return { step: { x: across.by, y: down.by }, lines: [across.line, down.line] };
}

/**
 * What a step adds to a box's x, y, width and height, along its own sides.
 * @param {Box} box @param {Point} step @param {number[] | undefined} grip @param {boolean} keepsShape
 */
export function changeOf(box, step, grip, keepsShape) {
  const { x, y } = alongSides(box, step);
  if (!grip) return [x, y, 0, 0];
  const [, , width, height] = box.frame;
  let [wider, taller] = [x * grip[0], y * grip[1]];
  if (keepsShape && grip[0] && grip[1]) {
    const share = Math.max(wider / width, taller / height, -0.95);
    [wider, taller] = [width * share, height * share];
  }
  [wider, taller] = [Math.max(wider, Math.min(0, MM / 2 - width)), Math.max(taller, Math.min(0, MM / 2 - height))];
  return [grip[0] < 0 ? -wider : 0, grip[1] < 0 ? -taller : 0, wider, taller];
}

/**
 * The edit for such a change. A layer turns about its centre, so that is what must move as the pointer did.
 * @param {Box} box @param {number[]} change
 */
export function moveOf(box, [x, y, wider, taller]) {
  const centre = new DOMMatrix().rotate(box.degrees).transformPoint({ x: x + wider / 2, y: y + taller / 2 });
  const by = [centre.x - wider / 2, centre.y - taller / 2, wider, taller].map((points) => rounded(points / MM));
  return { do: "move", layer: box.layer, by };
}

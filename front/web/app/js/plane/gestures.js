// The mouse, fingers and the arrow keys on a plane, as orders to its viewer.

import { ARROWS } from "../board/keys.js";

/** @import { Order } from "./link.js" */
/** @import { Pixel, Screen } from "./screen.js" */

/** How far the wheel turns for one step of zoom. */
const NOTCH = 60;
/** How much two fingers part for one step. */
const SPREAD = 1.4;

/**
 * @param {Screen} screen
 * @param {(order: Order) => void} send
 * @param {() => boolean} draws Whether a press changes cells. If not, it takes hold of the view.
 */
export function listenToPointers(screen, send, draws) {
  const { canvas } = screen;
  /** @type {Map<number, Pixel>} The pointers that are down. */
  const down = new Map();
  let [isDrawing, span, turned] = [false, 0, 0];
  /** @returns {Pixel} */
  const centre = () => {
    const mean = (/** @type {number} */ axis) =>
      Math.round([...down.values()].reduce((sum, at) => sum + at[axis], 0) / down.size);
    return [mean(0), mean(1)];
  };
  const distance = () => {
    const [first, second = first] = down.values();
    return Math.hypot(first[0] - second[0], first[1] - second[1]);
  };
  const release = () => {
    if (isDrawing) send({ order: "release" });
    isDrawing = false;
  };

  canvas.addEventListener("pointerdown", (event) => {
    const at = screen.pixel(event);
    canvas.setPointerCapture(event.pointerId);
    down.set(event.pointerId, at);
    // The first finger of a pinch has drawn a cell that nobody wanted.
    if (isDrawing) send({ order: "undo" });
    release();
    [screen.cursor, span] = [null, distance()];
    isDrawing = down.size === 1 && event.button === 0 && !event.shiftKey && draws();
    if (isDrawing) send({ order: "press", at });
  });
  canvas.addEventListener("pointermove", (event) => {
    const at = screen.pixel(event);
    if (isDrawing || !down.has(event.pointerId)) {
      if (isDrawing) down.set(event.pointerId, at);
      return send({ order: "point", at });
    }
    const before = centre();
    down.set(event.pointerId, at);
    const after = centre();
    send({ order: "pan", right: before[0] - after[0], down: before[1] - after[1] });
    const by = span > 0 ? Math.trunc(Math.log(Math.max(distance(), 1) / span) / Math.log(SPREAD)) : 0;
    if (by === 0) return;
    span = distance();
    send({ order: "zoom", by, at: after });
  });
  /** @param {PointerEvent} event */
  const onUp = (event) => {
    down.delete(event.pointerId);
    span = 0;
    release();
  };
  canvas.addEventListener("pointerup", onUp);
  canvas.addEventListener("pointercancel", onUp);
  canvas.addEventListener("pointerleave", () => send({ order: "point", at: screen.cursor }));
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  /** @param {WheelEvent} event */
  const onWheel = (event) => {
    event.preventDefault();
    // A pinch on a touchpad comes as small turns with Control held.
    turned += event.deltaY * (event.deltaMode ? NOTCH : event.ctrlKey ? 4 : 1);
    if (Math.abs(turned) < NOTCH) return;
    send({ order: "zoom", by: -Math.sign(turned), at: screen.pixel(event) });
    turned = 0;
  };
  canvas.addEventListener("wheel", onWheel, { passive: false });
}

/**
 * Moves the keyboard's cursor by so many dots, and at an edge moves the view instead.
 * @param {Screen} screen
 * @param {(order: Order) => void} send
 * @param {Pixel} way
 */
function moveCursor(screen, send, [right, down]) {
  const { size, cursor, dot } = screen;
  const [x, y] = cursor
    ? [cursor[0] + right * dot, cursor[1] + down * dot]
    : [size.width >> 1, size.height >> 1];
  /** @type {Pixel} */
  const at = [Math.min(Math.max(x, 0), size.width - 1), Math.min(Math.max(y, 0), size.height - 1)];
  if (at[0] !== x || at[1] !== y) send({ order: "pan", right: x - at[0], down: y - at[1] });
  screen.cursor = at;
  send({ order: "point", at });
  return at;
}

/**
 * Does what an arrow or Enter asks. False for any other key.
 * @param {KeyboardEvent} event
 * @param {Screen} screen
 * @param {(order: Order) => void} send
 */
export function steer({ key, shiftKey }, screen, send) {
  if (key === "Enter") {
    send({ order: "press", at: moveCursor(screen, send, [0, 0]) });
    send({ order: "release" });
  } else if (!Object.hasOwn(ARROWS, key)) return false;
  else if (shiftKey) {
    const [right, down] = ARROWS[key].map((sign) => sign * (screen.size.height >> 3));
    send({ order: "pan", right, down });
  } else moveCursor(screen, send, ARROWS[key]);
  return true;
}

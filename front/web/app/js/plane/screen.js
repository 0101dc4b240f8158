// The canvas on which a plane's dots are drawn.

import { h } from "../dom.js";

/** @import { PlaneFrame } from "../types.js" */
/** @typedef {[number, number]} Pixel */

const MOST_PIXELS = 4096;
/** Cells of this many pixels have lines between them. */
const RULED = 6;

const contextOf = (/** @type {HTMLCanvasElement} */ canvas) =>
  /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));

export class Screen {
  canvas = h("canvas", {
    tabindex: 0,
    role: "application",
    "aria-label": "The cells. The arrows move a cursor, and Enter changes the cell under it.",
  });
  /** A pixel for each dot. */
  #sheet = h("canvas");
  /** @type {PlaneFrame | null} */
  #frame = null;
  /** @type {Pixel | null} Where the keyboard's cursor is. */
  cursor = null;

  get size() {
    const { clientWidth, clientHeight } = this.canvas;
    const [width, height] = [clientWidth, clientHeight].map((it) => Math.min(Math.max(it, 1), MOST_PIXELS));
    return { width, height };
  }

  get dot() {
    return this.#frame?.dot ?? 1;
  }

  /**
   * @param {{ clientX: number, clientY: number }} event
   * @returns {Pixel}
   */
  pixel({ clientX, clientY }) {
    const [box, { width, height }] = [this.canvas.getBoundingClientRect(), this.size];
    return [
      Math.floor(((clientX - box.left) * width) / Math.max(this.canvas.clientWidth, 1)),
      Math.floor(((clientY - box.top) * height) / Math.max(this.canvas.clientHeight, 1)),
    ];
  }

  /**
   * @param {PlaneFrame} frame
   * @param {Uint8Array} dots
   */
  show(frame, dots) {
    const colours = new Uint32Array(Uint8Array.from(frame.palette.flatMap((ink) => [...ink, 255])).buffer);
    const image = new ImageData(frame.columns, dots.length / frame.columns);
    const pixels = new Uint32Array(image.data.buffer);
    for (let index = 0; index < dots.length; index++) pixels[index] = colours[dots[index]];
    [this.#sheet.width, this.#sheet.height, this.#frame] = [image.width, image.height, frame];
    contextOf(this.#sheet).putImageData(image, 0, 0);
    this.draw();
  }

  draw() {
    if (!this.#frame) return;
    const { canvas, cursor, size } = this;
    const { dot, hidden, palette } = this.#frame;
    const [width, height] = [size.width, size.height].map((length) => Math.round(length * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) [canvas.width, canvas.height] = [width, height];
    const context = contextOf(canvas);
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.imageSmoothingEnabled = false;
    context.fillStyle = `rgb(${palette[0]})`;
    context.fillRect(0, 0, size.width, size.height);
    context.drawImage(this.#sheet, -hidden[0], -hidden[1], this.#sheet.width * dot, this.#sheet.height * dot);
    if (dot >= RULED) {
      context.fillStyle = dot >= 2 * RULED ? "#222a3e" : "#161c2c";
      for (let x = -hidden[0]; x < size.width; x += dot) context.fillRect(x, 0, 1, size.height);
      for (let y = -hidden[1]; y < size.height; y += dot) context.fillRect(0, y, size.width, 1);
    }
    if (cursor) {
      const [left, top] = cursor.map((at, axis) => at - ((at + hidden[axis]) % dot));
      [context.strokeStyle, context.lineWidth] = ["#fff", 2];
      context.strokeRect(left - 1, top - 1, dot + 3, dot + 3);
    }
  }
}

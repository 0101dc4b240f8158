// The board: a picture that takes clicks, drags and keys, with the buttons that actions need.

import { fill, h, pause, refill, s } from "../dom.js";
import { button } from "../ui/button.js";
import { frame } from "../ui/parts.js";
import { capital } from "../words.js";
import { animate, piecesOf } from "./animate.js";
import { listenToKeys } from "./keys.js";
import { advise, dot } from "./overlay.js";
import { Picker, targetsOf } from "./picker.js";
import { listenToPointer } from "./pointer.js";

/** @import { Choice, Scene } from "../types.js" */
/** @import { Advice } from "./overlay.js" */

/** Tiles that can be picked are outlined if there are no more than this. */
const FEW = 8;

export class Board {
  picker = new Picker([]);
  /** @type {Map<number, SVGRectElement>} The spots, without their echoes round a torus. */
  spots = new Map();
  /** @type {number | null} The spot that the arrow keys move. */
  cursor = null;
  /** @type {((spot: number) => void) | null} While it is set, every spot goes to it. */
  brush = null;
  /** @type {Map<number, () => void>} The spots that spell a word, with what each does. */
  keys = new Map();
  /** @type {SVGSVGElement | null} */
  svg = null;
  wraps = false;
  /** @type {Advice[]} */
  #advice = [];
  #text = "";

  element = h("div", {
    class: "picture board",
    role: "application",
    "aria-label": "Board. Arrows move, and Enter picks.",
  });
  buttons = h("div", { class: "row choices", role: "group", "aria-label": "Actions" });
  voice = h("p", { class: "unseen", "aria-live": "polite" });

  /**
   * @param {(action: string) => unknown} onAction
   * @param {(right: number, down: number) => unknown} onPan
   */
  constructor(onAction, onPan) {
    this.onAction = onAction;
    this.onPan = onPan;
    listenToPointer(this);
    listenToKeys(this);
  }

  /**
   * @param {Scene} scene
   * @param {Choice[]} choices
   * @param {boolean} isMove Whether to animate the change.
   */
  show(scene, choices, isMove) {
    if (this.#text !== (scene.picture ?? "")) {
      const before = isMove && this.svg ? piecesOf(this.svg) : null;
      [this.svg, this.#text, this.wraps] = [
        frame(this.element, scene.picture),
        scene.picture ?? "",
        scene.wraps,
      ];
      const spots = /** @type {NodeListOf<SVGRectElement>} */ (
        this.element.querySelectorAll(".spot:not(.echo)")
      );
      this.spots = new Map([...spots].map((spot) => [Number(spot.dataset.spot), spot]));
      this.element.tabIndex = this.spots.size ? 0 : -1;
      for (const spot of spots) spot.setAttribute("role", "img");
      for (const echo of this.element.querySelectorAll(".echo")) echo.removeAttribute("aria-label");
      if (before && this.svg) animate(before, this.svg);
    }
    const actions = (/** @type {Choice[]} */ list) => list.map((choice) => choice.action).join(" ");
    if (actions(choices) !== actions(this.picker.choices)) this.picker = new Picker(choices);
    this.decorate();
  }

  /**
   * Shows pictures one after another, until they end or the board is clicked.
   * @param {string[]} pictures
   * @param {number} pace Milliseconds.
   * @param {AbortSignal} signal
   */
  async film(pictures, pace, signal) {
    const skip = new AbortController();
    addEventListener("keydown", () => skip.abort(), { signal: skip.signal });
    this.element.addEventListener("pointerdown", () => skip.abort(), { signal: skip.signal });
    [this.#text, this.svg, this.buttons.inert] = ["", null, true];
    for (const picture of pictures) {
      if (skip.signal.aborted || signal.aborted) break;
      frame(this.element, picture);
      await pause(pace);
    }
    skip.abort();
    this.buttons.inert = false;
  }

  /** @param {[number, number | undefined][]} pairs Each key that has been pressed, with the slot that shows it. */
  fillSlots(pairs) {
    const tile = (/** @type {number | undefined} */ spot) =>
      this.element.querySelector(`[data-tile="${spot}"]`);
    for (const copy of this.element.querySelectorAll(".spelt")) copy.remove();
    for (const [key, slot] of pairs.map((pair) => pair.map(tile))) {
      const copy = s("g", { class: "spelt", transform: slot?.getAttribute("transform") });
      copy.append(...(key?.cloneNode(true).childNodes ?? []));
      slot?.after(copy);
    }
  }

  /** @param {Advice[]} advice */
  advise(advice) {
    this.#advice = advice;
    this.decorate();
  }

  /** @param {import("./picker.js").Target} target */
  pick(target) {
    if (this.brush && typeof target === "number") return this.brush(target);
    const key = typeof target === "number" && this.keys.get(target);
    if (key) return key();
    const action = this.picker.click(target);
    if (action) this.onAction(action);
    else if (this.picker.clicked.length)
      fill(this.voice, `Picked. ${this.picker.targets().size} ways to go on.`);
    this.decorate();
  }

  /** Drops the picks so far. */
  cancel() {
    this.picker.clicked = [];
    this.decorate();
  }

  decorate() {
    const [targets, { clicked }] = [this.picker.targets(), this.picker];
    const pieces = piecesOf(this.element);
    for (const mark of this.element.querySelectorAll(".overlay")) mark.remove();
    for (const spot of /** @type {NodeListOf<SVGRectElement>} */ (this.element.querySelectorAll(".spot"))) {
      const number = Number(spot.dataset.spot);
      const [isTarget, isEcho] = [
        targets.has(number) || this.keys.has(number),
        spot.classList.contains("echo"),
      ];
      spot.classList.remove("advised");
      spot.classList.toggle("target", isTarget || this.brush !== null);
      spot.classList.toggle("picked", clicked.includes(number));
      spot.classList.toggle("cursor", number === this.cursor && !isEcho);
      if (isTarget && spot.classList.contains("cell") && (clicked.length || !isEcho))
        dot(spot, clicked.length > 0, pieces);
    }
    this.element.classList.toggle("picking", clicked.length > 0);
    this.element.classList.toggle("few", targets.size <= FEW && !this.keys.size);
    this.element.classList.toggle("wraps", this.wraps);
    if (!clicked.length) advise(this.#advice, this.spots, (this.svg?.viewBox.baseVal.width ?? 0) / 640);
    const labels = [...targets].filter((target) => typeof target === "string");
    const cancel = clicked.length > 0 && button("Cancel", () => this.cancel(), { icon: "close", key: "Esc" });
    refill(this.buttons, ...labels.map((label) => this.#button(label)), cancel);
  }

  /** @param {string} label */
  #button(label) {
    const element = button(capital(label), () => this.pick(label), { primary: true });
    const index = this.#advice.findIndex(({ turn }) => turn[0]?.picks.flatMap(targetsOf)[0] === label);
    element.classList.toggle("advised", index === 0);
    if (this.#advice[index]?.label) element.append(h("small", {}, this.#advice[index].label));
    return element;
  }
}

// Step, play, rewind and scrub through anything that has numbered steps.

import { fill, h, isTaken } from "../dom.js";
import { count } from "../words.js";
import { button, icon } from "./button.js";
import { menu } from "./form.js";

const SPEEDS = [0.5, 1, 2, 5, 10, 20, 100, 1000];

export class Transport {
  at = 0;
  last = 0;
  /** @type {number[]} The second at which each step begins, if they keep time. */
  moments = [];
  /** Whether steps that keep time begin again at their end. */
  loops = false;
  /** @type {(second: number | null) => unknown} Told when they begin to run, and when they stop. */
  onRun = () => {};
  #frame = 0;
  #range = h("input", {
    type: "range",
    min: 0,
    "aria-label": "Step",
    oninput: () => this.seek(this.#range.valueAsNumber),
  });
  #label = h("output", { "aria-live": "off" });
  #toggle = h("span");

  /**
   * @param {(step: number) => unknown} onMove
   * @param {number} speed Steps a second.
   * @param {AbortSignal} signal
   */
  constructor(onMove, speed, signal) {
    this.onMove = onMove;
    this.speeds = menu(
      SPEEDS.map((rate) => [String(rate), `${rate} a second`]),
      String(speed),
    );
    this.speeds.ariaLabel = "Speed";
    /** @type {Record<string, () => void>} */
    const keys = {
      Home: () => this.seek(0),
      ArrowLeft: () => this.seek(this.at - 1),
      " ": () => (this.#frame ? this.stop() : this.play()),
      ArrowRight: () => this.seek(this.at + 1),
      End: () => this.seek(this.last),
    };
    this.#toggle.append(
      button("Play or pause", keys[" "], { icon: "play", bare: true, primary: true, key: "Space" }),
    );
    this.element = h(
      "div",
      { class: "transport", role: "group", "aria-label": "Replay" },
      button("To the start", keys.Home, { icon: "first", bare: true, key: "Home" }),
      button("Step back", keys.ArrowLeft, { icon: "back", bare: true, key: "←" }),
      this.#toggle,
      button("Step forward", keys.ArrowRight, { icon: "forward", bare: true, key: "→" }),
      button("To the end", keys.End, { icon: "last", bare: true, key: "End" }),
      this.#range,
      this.#label,
      this.speeds,
    );
    const onKey = (/** @type {KeyboardEvent} */ event) => {
      if (isTaken(event) || !Object.hasOwn(keys, event.key) || !this.element.checkVisibility()) return;
      event.preventDefault();
      keys[event.key]();
    };
    addEventListener("keydown", onKey, { signal });
    signal.addEventListener("abort", () => this.stop());
  }

  /**
   * Shows a place without telling anyone.
   * @param {number} at
   * @param {number} last
   */
  set(at, last) {
    [this.at, this.last] = [Math.max(0, Math.min(at, last)), last];
    [this.#range.max, this.#range.value] = [String(last), String(this.at)];
    fill(this.#label, `${count(this.at)} of ${count(last)}`);
  }

  /** @param {number} step */
  seek(step) {
    this.stop();
    this.#go(step);
  }

  /** @param {number} step */
  #go(step) {
    this.set(step, this.last);
    this.onMove(this.at);
  }

  /** @param {"play" | "pause"} name */
  #showIcon(name) {
    this.#toggle.querySelector("svg")?.replaceWith(icon(name));
  }

  stop() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    this.onRun(null);
    this.#showIcon("play");
  }

  /** Follows the moments by the clock. */
  #keepTime() {
    this.seek(this.at === this.last ? 0 : this.at);
    const zero = performance.now() / 1000 - this.moments[this.at];
    const tick = () => {
      let step = this.at;
      while (this.moments[step + 1] <= performance.now() / 1000 - zero) step++;
      if (step !== this.at) this.#go(step);
      if (step < this.last) this.#frame = requestAnimationFrame(tick);
      else if (this.loops) this.#keepTime();
      else this.stop();
    };
    this.onRun(this.moments[this.at]);
    this.#frame = requestAnimationFrame(tick);
    this.#showIcon("pause");
  }

  play() {
    if (this.moments.length) return this.#keepTime();
    this.seek(this.at === this.last ? 0 : this.at + 1);
    let [before, owed] = [performance.now(), 0];
    const tick = (/** @type {number} */ now) => {
      owed += (Math.max(0, Math.min(now - before, 250)) / 1000) * Number(this.speeds.value);
      before = now;
      if (owed >= 1) this.#go(this.at + Math.floor(owed));
      owed %= 1;
      if (this.at < this.last) this.#frame = requestAnimationFrame(tick);
      else this.stop();
    };
    this.#frame = requestAnimationFrame(tick);
    this.#showIcon("pause");
  }
}

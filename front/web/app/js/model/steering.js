// The form of a model's controls, and the hint that fills it in.

import { Errands, stream } from "../api.js";
import { fill, h } from "../dom.js";
import { button } from "../ui/button.js";
import { parameterForm } from "../ui/form.js";
import { reasonList } from "../ui/parts.js";
import { capital } from "../words.js";

/** @import { Offer, Param, Report } from "../types.js" */

export class Steering {
  #fields = h("div");
  #advice = h("div", { class: "advice", role: "status" });
  #form = parameterForm([], {});
  /** @type {Param[]} */
  #controls = [];

  /**
   * @param {Offer} offer
   * @param {{ onChange: (group: string | null) => void, onTurn: () => unknown, hintUrl: () => string }} page
   * @param {AbortSignal} signal
   */
  constructor({ controls = [], turn_name, reads_lines }, { onChange, onTurn, hintUrl }, signal) {
    this.isLine = reads_lines;
    this.hints = new Errands(signal);
    this.tell = () => onChange(this.#form.values().join(",") || null);
    /** @param {SubmitEvent} event */
    const onsubmit = (event) => {
      event.preventDefault();
      return onTurn();
    };
    const turn = h("button", { type: "submit", class: "button primary" }, capital(turn_name ?? "one step"));
    turn.hidden = !turn_name;
    const hint = button("Hint", () => this.#hint(hintUrl()), { icon: "hint" });
    this.buttons = h("div", { class: "row" }, turn, controls.length > 0 && hint);
    const oninput = () => this.#fields.querySelector(":invalid") || this.tell();
    this.element = h(
      "form",
      { class: "steering", onsubmit, oninput },
      this.#fields,
      this.buttons,
      this.#advice,
    );
    this.offer(controls);
  }

  /**
   * Makes the form anew, with the focus where it was.
   * @param {Param[]} controls
   * @param {string[]} [values] In place of their defaults.
   */
  offer(controls, values = this.isLine ? [""] : []) {
    const inputs = () => [...this.#fields.querySelectorAll("input, select")];
    const focused = inputs().indexOf(document.activeElement ?? this.element);
    this.#controls = controls;
    this.#form = parameterForm(
      controls,
      Object.fromEntries(controls.map(({ name }, at) => [name, values[at]])),
    );
    fill(this.#fields, this.#form.element);
    /** @type {HTMLElement | undefined} */ (inputs()[focused])?.focus();
    this.tell();
  }

  /**
   * Follows the model to another position.
   * @param {Param[] | null} narrowed Its controls there, if they depend on it.
   * @param {string} [last] The action that led there. Controls that do not depend on it stay as it set them.
   */
  follow(narrowed, last) {
    this.hints.stop();
    fill(this.#advice);
    if (narrowed || this.isLine) this.offer(narrowed ?? this.#controls);
    else if (last && this.#controls.length > 0) this.#setTo(last);
  }

  /** @param {string} action */
  #setTo(action) {
    this.offer(this.#controls, this.isLine ? [action.replaceAll("_", " ")] : action.split(","));
  }

  /** @param {string} url */
  async #hint(url) {
    /** @type {Report} */
    const { lines, reasons } = await stream(url, {}, this.hints.begin());
    this.#setTo(lines[0].labels[0]);
    fill(this.#advice, h("span", {}, `The form is filled in: ${lines[0].phrase}.`), reasonList(reasons));
  }
}

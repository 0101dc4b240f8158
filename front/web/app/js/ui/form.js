// Forms made from the declarations of parameters.

import { h } from "../dom.js";
import { capital } from "../words.js";
import { enclosure } from "./enclosure.js";

/** @import { Child } from "../dom.js" */
/** @import { Param } from "../types.js" */

const NOTCHES = 200;
/** @type {[string, string]} */
const AUTO = ["", "auto"];

/**
 * @param {string} label
 * @param {Child[]} controls
 */
export const field = (label, ...controls) =>
  h("label", { class: "field" }, h("span", {}, label), ...controls);

/**
 * A menu of values, each of which may come with a label.
 * @param {(string | [string, string])[]} options
 * @param {string} chosen
 * @param {(value: string) => unknown} [onChange]
 */
export function menu(options, chosen, onChange) {
  const pairs = options.map((option) => (Array.isArray(option) ? option : [option, option]));
  const items = pairs.map(([value, label]) => h("option", { value, selected: value === chosen }, label));
  const select = h("select", { onchange: () => onChange?.(select.value) }, ...items);
  return select;
}

/**
 * A slider tied to a box, if the range suits one. A range of several powers of ten is logarithmic.
 * @param {Param} param
 * @param {HTMLInputElement} box
 */
function slider({ name, type, low = 0, high = 0 }, box) {
  const [isWhole, isLogarithmic] = [type === "integer", low > 0 && high / low > 200];
  if (!isLogarithmic && high - low > 1e4) return null;
  const [forth, back] = isLogarithmic ? [Math.log, Math.exp] : [Number, Number];
  const notches = isWhole && !isLogarithmic ? Math.max(high - low, 1) : NOTCHES;
  const notch = (forth(high) - forth(low)) / notches;
  const range = h("input", {
    type: "range",
    name,
    min: 0,
    max: notches,
    "aria-label": `${name} slider`,
    tabindex: -1,
  });
  const follow = () => {
    range.valueAsNumber =
      box.value === "" ? notches / 2 : (forth(Number(box.value)) - forth(low)) / notch || 0;
  };
  range.addEventListener("input", () => {
    const value = back(forth(low) + range.valueAsNumber * notch);
    const round = isWhole
      ? Math.round(value)
      : Number(Number(value.toFixed(12)).toPrecision(isLogarithmic ? 2 : 3));
    box.value = String(Math.min(high, Math.max(low, round)));
  });
  box.addEventListener("input", follow);
  follow();
  return range;
}

/**
 * @param {Param} param
 * @param {string} value
 * @returns {[HTMLInputElement | HTMLSelectElement, ...Child[]]}
 */
function inputs(param, value) {
  if (param.type === "flag") return [h("input", { type: "checkbox", checked: value === "true" })];
  if (param.type === "choice")
    return [menu([...(param.default === null ? [AUTO] : []), ...(param.choices ?? [])], value)];
  if (param.type === "document" || param.type === "image") return enclosure(param, value);
  const placeholder = param.default ?? "auto";
  if (param.type === "text") return [h("input", { type: "text", value, placeholder, spellcheck: "false" })];
  const step = param.type === "integer" ? 1 : "any";
  const box = h("input", { type: "number", value, placeholder, min: param.low, max: param.high, step });
  return [box, slider(param, box)];
}

/**
 * A row for each parameter. Its `change` and `input` events bubble, as any form's do.
 * @param {Param[]} params
 * @param {Record<string, string>} given
 */
export function parameterForm(params, given) {
  const rows = params.map((param) => {
    const [input, ...extras] = inputs(param, given[param.name] ?? param.default ?? "");
    [input.name, input.title] = [param.name, capital(param.allowed)];
    const row = field(
      capital(param.name.replaceAll("_", " ")),
      input,
      ...extras,
      h("small", {}, capital(param.help)),
    );
    return { param, input, row };
  });
  const read = (/** @type {HTMLInputElement | HTMLSelectElement} */ input) =>
    input instanceof HTMLInputElement && input.type === "checkbox"
      ? String(input.checked)
      : input.value.trim();
  return {
    element: h("div", { class: "fields" }, ...rows.map(({ row }) => row)),
    /** Every value, in order. */
    values: () => rows.map(({ param, input }) => read(input) || (param.default ?? "")),
    /** The values that are not the defaults. */
    settings: () =>
      Object.fromEntries(
        rows
          .filter(({ param, input }) => read(input) !== param.default)
          .map(({ param, input }) => [param.name, read(input)]),
      ),
    /** Shows the first box that holds something it may not. */
    isValid: () => rows.every(({ input }) => input.reportValidity()),
  };
}

// What a viewer says of its plane, for reading.

import { h } from "../dom.js";
import { capital, count } from "../words.js";

/** @import { PlaneStatus } from "../types.js" */

const RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹";

/** @param {number} power */
export const twoToThe = (power) =>
  power <= 16 ? count(2 ** power) : `2${[...String(power)].map((digit) => RAISED[Number(digit)]).join("")}`;

/**
 * Every digit is shown, however many there are.
 * @param {PlaneStatus} status
 */
export function figureList({ figures }) {
  const item = (/** @type {[string, string]} */ [name, digits]) =>
    h(
      "div",
      { "data-figure": name },
      h("dt", {}, capital(name)),
      h("dd", {}, /^\d+$/.test(digits) ? BigInt(digits).toLocaleString("en") : digits),
    );
  return h("dl", { class: "figures" }, ...figures.map(item));
}

/**
 * A tool's first finding sums it up, and its tables come after.
 * @param {NonNullable<PlaneStatus["findings"]>} findings
 */
export function findingList([[, summary], ...rest]) {
  const tables = rest.map(([, value]) => value).filter((value) => value?.constructor === Object);
  const rows = tables.flatMap((table) => Object.entries(Object(table)));
  const row = (/** @type {[string, number]} */ [name, number]) =>
    h("li", {}, h("b", {}, count(number)), ` ${name}`);
  return [h("p", {}, String(summary)), h("ul", {}, ...rows.sort((a, b) => b[1] - a[1]).map(row))];
}

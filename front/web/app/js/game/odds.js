// Studies: what is known exactly of an entry beside what simulation gives, and the post-mortem of a deal.

import { post } from "../api.js";
import { fill, h, picture } from "../dom.js";
import { button, slowButton } from "../ui/button.js";
import { dialog } from "../ui/notices.js";
import { trialDialog } from "../ui/trials.js";

/** @import { Table } from "./table.js" */
/** @typedef {{ remarks: string[], comparisons: { cells: string[] }[], pictures: string[] }} Study */

/** @param {Study["comparisons"]} comparisons */
function comparisonTable(comparisons) {
  const heads = ["Quantity", "Exact", "Simulated"].map((head) => h("th", { scope: "col" }, head));
  const row = (/** @type {{ cells: string[] }} */ { cells: [name, ...figures] }) =>
    h("tr", {}, h("th", { scope: "row" }, name), ...figures.map((figure) => h("td", {}, figure)));
  return h("table", { class: "comparisons" }, h("tr", {}, ...heads), ...comparisons.map(row));
}

/**
 * @param {HTMLElement} results
 * @param {Study} study
 */
function show(results, { remarks, comparisons, pictures }) {
  fill(
    results,
    ...remarks.map((remark) => h("p", {}, remark)),
    comparisons.length > 0 && comparisonTable(comparisons),
    h("div", { class: "plots whole" }, ...pictures.map((text) => h("figure", {}, picture(text)))),
  );
}

/**
 * @param {Table} table
 * @param {number} usual The number of trials to begin with.
 */
export function oddsButton(table, usual) {
  const counts = [usual / 10, usual, usual * 10].map(Math.ceil);
  const order = (/** @type {number} */ trials) => ({ trials, seed: Math.floor(Math.random() * 1e9) });
  const open = () =>
    trialDialog({ title: "The odds", label: "Trials", counts, usual, url: table.url("/odds"), order, show });
  return button("The odds", open, { icon: "bars" });
}

/**
 * Solves the position that is looked at with its cards face up, once they are no secret.
 * @param {Table} table
 */
export function postMortemButton(table) {
  const open = async () => {
    const results = h("div", { class: "runs" });
    show(results, await post(table.url("/post-mortem")));
    dialog("Post-mortem", results).classList.add("wide");
  };
  const element = slowButton("Post-mortem", open, { icon: "hint" });
  table.onChange(() => {
    element.hidden = table.game.secret;
  });
  return element;
}

// Many runs of a model at once, with their histograms.

import { address } from "../api.js";
import { fill, h, picture } from "../dom.js";
import { button } from "../ui/button.js";
import { trialDialog } from "../ui/trials.js";

/** @import { Scene } from "../types.js" */

const RUNS = [100, 1000, 10_000, 100_000];

/**
 * @param {HTMLElement} results
 * @param {{ remarks: string[], scene: Scene }} answer
 */
function show(results, { remarks, scene }) {
  const plots = h("div", { class: "plots" }, ...scene.plots.map((plot) => h("figure", {}, picture(plot))));
  fill(results, ...remarks.map((remark) => h("p", {}, remark)), plots);
}

/** @param {string} id The game whose start they share. */
function showRuns(id) {
  const [url, order] = [address(`games/${id}/runs`), (/** @type {number} */ runs) => ({ runs })];
  trialDialog({ title: "Many runs", label: "Runs", counts: RUNS, usual: 1000, url, order, show });
}

/** @param {() => string} id */
export const runsButton = (id) => button("Many runs", () => showRuns(id()), { icon: "bars" });

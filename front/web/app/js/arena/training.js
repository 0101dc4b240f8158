// The page of a training, which follows it round by round.

import { address, get } from "../api.js";
import { fill, h, pause, picture } from "../dom.js";
import { count } from "../words.js";

/** @import { Training, Visit } from "../types.js" */

const BETWEEN_LOOKS = 1000;

/** @param {Training["weights"]} weights */
function table(weights) {
  const largest = Math.max(...weights.map(([, , now]) => Math.abs(now)));
  const figure = (/** @type {number} */ value) => h("td", {}, value.toFixed(largest < 20 ? 2 : 0));
  const rows = weights.map(([name, first, now]) =>
    h("tr", {}, h("th", {}, name), ...[first, now, now - first].map(figure)),
  );
  const heads = ["Term", "At the start", "Now", "Change"].map((name) => h("th", {}, name));
  return h(
    "section",
    { class: "card panel weights" },
    h("h2", {}, "The terms’ weights"),
    h("div", { class: "wide", tabindex: 0 }, h("table", {}, h("tr", {}, ...heads), ...rows)),
  );
}

/**
 * @param {Visit} visit
 * @param {string} id
 */
export async function trainingPage({ main, signal }, id) {
  const route = address(`trainings/${encodeURIComponent(id)}`);
  /** @type {Training} */
  let training = await get(route, signal);
  const [state, verdict] = [h("p", { class: "faint" }), h("div", { role: "status" })];
  const panels = h("div", { class: "panels" });
  let drawn = -1;

  function show() {
    const { games, positions, seconds, rounds } = training.course;
    const done = `${count(games)} games of self-play and ${count(positions)} positions`;
    fill(state, `${done}, to round ${rounds.length}, in ${count(Math.round(seconds))} s`);
    if (drawn === rounds.length) return;
    drawn = rounds.length;
    fill(verdict, ...training.verdict.map((line) => h("p", {}, line)));
    const plots = training.plots.map((svg) => h("section", { class: "card panel chart" }, picture(svg)));
    fill(panels, ...plots, training.weights.length > 0 && table(training.weights));
  }

  async function follow() {
    while (!signal.aborted) {
      await pause(BETWEEN_LOOKS);
      training = await get(route, signal);
      show();
    }
  }

  const { entry, file, course } = training;
  const recipe = `${file} · ${course.recipe.learner} from ${course.recipe.start} · ${course.recipe.agent}`;
  document.title = `${entry} · Training · Kempelen`;
  const title = h("div", {}, h("h1", {}, `${entry} in training`), h("span", { class: "faint" }, recipe));
  fill(main, h("div", { class: "event" }, h("header", {}, title), h("div", {}, verdict, state), panels));
  show();
  follow().catch((error) => signal.aborted || state.append(` · No longer followed: ${error.message}`));
}

// A dialog in which the server makes a chosen number of trials.

import { send } from "../api.js";
import { fill, h } from "../dom.js";
import { capital, count } from "../words.js";
import { field, menu } from "./form.js";
import { dialog } from "./notices.js";

/**
 * @template Answer
 * @param {object} plan
 * @param {string} plan.title
 * @param {string} plan.label What is counted.
 * @param {number[]} plan.counts
 * @param {number} plan.usual
 * @param {string} plan.url
 * @param {(count: number) => object} plan.order What is posted.
 * @param {(results: HTMLElement, answer: Answer) => void} plan.show
 */
export function trialDialog({ title, label, counts, usual, url, order, show }) {
  const results = h("div", { class: "runs" });
  let errand = new AbortController();
  /** @param {string} chosen */
  async function run(chosen) {
    errand.abort();
    errand = new AbortController();
    const { signal } = errand;
    fill(results, h("p", { role: "status" }, "Running…"));
    try {
      const body = JSON.stringify(order(Number(chosen)));
      show(results, await (await send(url, { method: "POST", body, signal })).json());
    } catch (error) {
      const reason = capital(/** @type {Error} */ (error).message);
      if (!signal.aborted) fill(results, h("p", { class: "fault", role: "alert" }, reason));
    }
  }
  const choice = menu(
    counts.map((number) => [String(number), count(number)]),
    String(usual),
    run,
  );
  const element = dialog(title, h("div", { class: "fields" }, field(label, choice)), results);
  element.classList.add("wide");
  element.addEventListener("close", () => errand.abort());
  run(choice.value);
}

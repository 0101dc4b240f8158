// Many runs of a model at once, with their histograms.

import { address, send } from "../api.js";
import { fill, h, picture } from "../dom.js";
import { button } from "../ui/button.js";
import { field, menu } from "../ui/form.js";
import { dialog } from "../ui/notices.js";
import { capital, count } from "../words.js";

/** @import { Scene } from "../types.js" */

const RUNS = [100, 1000, 10_000, 100_000];

/** @param {string} id The game whose start they share. */
function showRuns(id) {
  const results = h("div", { class: "runs" });
  let errand = new AbortController();
  /** @param {string} runs */
  async function run(runs) {
    errand.abort();
    errand = new AbortController();
    const { signal } = errand;
    fill(results, h("p", { role: "status" }, "Running…"));
    try {
      const body = JSON.stringify({ runs: Number(runs) });
      /** @type {{ remarks: string[], scene: Scene }} */
      const { remarks, scene } = await (
        await send(address(`games/${id}/runs`), { method: "POST", body, signal })
      ).json();
      const plots = h(
        "div",
        { class: "plots" },
        ...scene.plots.map((plot) => h("figure", {}, picture(plot))),
      );
      fill(results, ...remarks.map((remark) => h("p", {}, remark)), plots);
    } catch (error) {
      const reason = capital(/** @type {Error} */ (error).message);
      if (!signal.aborted) fill(results, h("p", { class: "fault", role: "alert" }, reason));
    }
  }
  const choice = menu(
    RUNS.map((runs) => [String(runs), count(runs)]),
    "1000",
    run,
  );
  const element = dialog("Many runs", h("div", { class: "fields" }, field("Runs", choice)), results);
  element.classList.add("wide");
  element.addEventListener("close", () => errand.abort());
  run(choice.value);
}

/** @param {() => string} id */
export const runsButton = (id) => button("Many runs", () => showRuns(id()), { icon: "bars" });

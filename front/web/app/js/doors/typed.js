// A tree that is typed as its leaves' values, to see what alpha-beta prunes.

import { address, post, search } from "../api.js";
import { coalesced, fill, h } from "../dom.js";
import { button } from "../ui/button.js";
import { field, menu } from "../ui/form.js";
import { capital } from "../words.js";
import { served } from "./served.js";
import { Viewer } from "./viewer.js";

const EXAMPLES = {
  "Two levels": "((5 9 7) (4 8 11) (12 6 3))",
  "A deep cut-off": "((((6 8) (3 9)) ((7 10) (2 1))) (((4 12) (5 0)) ((9 11) (8 13))))",
  "Best order": "(((6 4) (8 2)) ((5 3) (9 1)) ((4 0) (7 2)))",
  "Worst order": "(((2 7) (0 4)) ((1 9) (3 5)) ((2 8) (4 6)))",
};

/**
 * @param {import("../types.js").Visit} visit
 * @param {URLSearchParams} query
 */
export function typedTreePage({ main, signal }, query) {
  const [viewer, fault] = [new Viewer(signal), h("p", { class: "note fault", role: "alert" })];
  const box = h("input", {
    type: "text",
    class: "tree-text",
    spellcheck: "false",
    value: query.get("leaves") ?? EXAMPLES["Two levels"],
  });
  const methods = menu(
    ["alpha-beta", "minimax", ["race", "both, side by side"]],
    query.get("search") ?? "alpha-beta",
  );

  const run = coalesced(async () => {
    const tree = box.value;
    const prunings = methods.value === "race" ? [true, false] : [methods.value !== "minimax"];
    try {
      const traces = await Promise.all(prunings.map((prune) => post(address("trees"), { tree, prune })));
      if (signal.aborted) return;
      history.replaceState(history.state, "", `#/tree${search({ leaves: tree, search: methods.value })}`);
      fill(fault);
      viewer.show(traces.map(served));
    } catch (error) {
      fill(fault, capital(/** @type {Error} */ (error).message));
    }
  });

  const example = (/** @type {[string, string]} */ [name, tree]) =>
    button(name, () => {
      box.value = tree;
      run();
    });
  const examples = h("div", { class: "row" }, ...Object.entries(EXAMPLES).map(example));
  const form = h(
    "form",
    { class: "card toolbar", onchange: run },
    field("Leaves, with brackets round each node", box),
    field("Search", methods),
    examples,
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    box.blur();
  });
  const title = h(
    "div",
    {},
    h("h1", {}, "Type a tree"),
    h("span", { class: "faint" }, "Max moves first, and the levels alternate."),
  );
  fill(
    main,
    h(
      "div",
      { class: "page" },
      h("header", { class: "title" }, title),
      h("div", { class: "doors" }, form, fault, viewer.element),
    ),
  );
  return run();
}

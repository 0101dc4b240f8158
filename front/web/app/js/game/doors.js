// Choosing a search of the position on the board, or two to race, and opening the doors on it.

import { Errands, stream } from "../api.js";
import { fill, h } from "../dom.js";
import { served } from "../doors/served.js";
import { Viewer } from "../doors/viewer.js";
import { button } from "../ui/button.js";
import { field, menu, parameterForm } from "../ui/form.js";
import { capital, count, settingsOf, specOf } from "../words.js";

/** @import { Offer, Param, Trace } from "../types.js" */
/** @import { Table } from "./table.js" */

/**
 * A search on offer, and the setting that says how far it goes.
 * @typedef {{ name: string, help: string, limit?: string, usual?: number, informed?: boolean, switches?: Param[] }} Search
 */

/**
 * The searches, the best to begin with first and its natural rival second.
 * @param {Offer} offer
 * @param {number} branching
 * @returns {Search[]}
 */
function searchesOf({ methods, agents, solver, editor_runs }, branching) {
  const place = (/** @type {Search} */ { name }) => ["astar", editor_runs].indexOf(name);
  if (methods) return methods.toSorted((a, b) => place(b) - place(a));
  const searching = agents.filter(
    ({ name, stands_for, searches }) => !stands_for && searches && name !== "greedy",
  );
  const rank = (/** @type {Search} */ { name }) => ["minimax", "textbook-alphabeta", "best"].indexOf(name);
  const searches = searching.map(({ name, help, simulates, own_limit, parameters }) => {
    const depth = own_limit || branching > 7 ? 2 : 3;
    const switches = parameters.filter((param) => !["threads", "lines", own_limit].includes(param.name));
    const limit = own_limit ?? (simulates ? "sims" : "depth");
    return { name, help, limit, usual: simulates ? 200 : depth, switches };
  });
  const exact = solver ? [{ name: "solve", help: "the exact solver, to the end of the game" }] : [];
  return [...searches.sort((a, b) => rank(b) - rank(a)), ...exact];
}

/**
 * @param {string} label
 * @param {Search[]} searches
 * @param {Offer} offer
 * @param {string | null} preset The spec to begin with.
 * @param {boolean} isOptional
 */
function chooser(label, searches, offer, preset, isOptional) {
  const [names, first] = [searches.map(({ name }) => name), preset?.split(":")[0]];
  const choice = menu(isOptional ? [["", "nobody"], ...names] : names, first ?? "", arrange);
  const given = settingsOf(preset ?? "");
  const heuristic = menu(offer.heuristics?.map(({ name }) => name) ?? [], given.heuristic);
  const [amount, extra] = [h("input", { type: "number", min: 1, required: true }), h("span")];
  const chosen = () => searches.find(({ name }) => name === choice.value);
  let [limit, settings] = ["", parameterForm([], {})];

  function arrange() {
    const search = chosen();
    if (search?.limit && search.limit !== limit)
      [limit, amount.value] = [search.limit, given[search.limit] ?? String(search.usual)];
    choice.title = capital(search?.help ?? "");
    settings = parameterForm(search?.switches ?? [], choice.value === first ? given : {});
    fill(
      extra,
      search?.limit && field(limit === "sims" ? "Simulations" : capital(limit), amount),
      search?.informed && field("Heuristic", heuristic),
      Boolean(search?.switches?.length) &&
        h("details", {}, h("summary", {}, "Switches"), h("div", { class: "card" }, settings.element)),
    );
  }

  arrange();
  return {
    element: h("span", { class: "chooser" }, field(label, choice), extra),
    /** What to ask the server for, if anything. */
    order() {
      const search = chosen();
      const spec = search?.limit
        ? specOf(search.name, { [limit]: amount.value, ...settings.settings() })
        : search?.name;
      return spec ? [{ search: spec, heuristic: search?.informed ? heuristic.value : null }] : [];
    },
  };
}

/**
 * @param {Table} table
 * @param {URLSearchParams} query
 */
export function doorsPanel(table, query) {
  const { offer } = table.entry;
  const [errands, viewer] = [new Errands(table.signal), new Viewer(table.signal)];
  const searches = searchesOf(offer, table.game.shown.choices.length);
  const choosers = [
    chooser("Search", searches, offer, query.get("search"), false),
    chooser("Race against", searches, offer, query.get("rival"), true),
  ];
  const keep = menu(["500", "2000", "10000", "50000"], offer.editor_runs ? "10000" : "2000");
  const note = h("p", { class: "note", role: "status" });
  const stop = () => {
    errands.stop();
    fill(note, "Stopped.");
  };
  const again = button("Search", () => form.requestSubmit(), { primary: true });
  const form = h(
    "form",
    { class: "card toolbar" },
    ...choosers.map(({ element }) => element),
    field("Nodes to keep", keep),
    again,
  );
  const element = h("div", { class: "doors" }, form, note, viewer.element);
  let searched = "";

  async function run() {
    const signal = errands.begin();
    const progress = h("span", {}, "Searching…");
    viewer.show([]);
    if (table.game.shown.turn === null)
      return fill(note, `${table.game.shown.status} Step back to a position with something to decide.`);
    fill(note, progress, button("Stop", stop));
    try {
      /** @type {Trace[]} */
      const traces = [];
      // Rivals run one after the other, so that neither slows the other.
      for (const order of choosers.flatMap(({ order }) => order())) {
        const tell = (/** @type {{ nodes?: number, preparing?: number }} */ { nodes = 0, preparing }) =>
          preparing === undefined
            ? fill(progress, `Searching… ${count(nodes)} nodes`)
            : fill(
                progress,
                "Building the heuristic's tables, just this once… ",
                h("progress", { value: preparing }),
              );
        traces.push(await stream(table.url("/traces"), { ...order, keep: Number(keep.value) }, signal, tell));
      }
      fill(note);
      viewer.show(traces.map(served));
      if (viewer.lanes[0].terrain && !element.hidden) viewer.transport.play();
    } catch (error) {
      if (!signal.aborted)
        fill(note, h("span", { class: "fault" }, capital(/** @type {Error} */ (error).message)));
    }
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    run();
  });
  form.addEventListener("change", () => form.requestSubmit());
  table.onChange(() => {
    element.hidden = table.mode !== "doors" || table.needsCurtain;
    if (element.hidden) {
      viewer.transport.stop();
      if (note.querySelector("button")) stop();
    } else if (searched !== table.key) {
      searched = table.key;
      run();
    }
  });
  return element;
}

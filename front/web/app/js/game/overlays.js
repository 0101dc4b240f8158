// Choosing a set of places to light on the board.

import { h } from "../dom.js";
import { capital } from "../words.js";

/** @import { Table } from "./table.js" */

const OTHER = "other…";

/** @param {Table} table */
export function overlayMenu(table) {
  const { overlays, other_overlays } = table.entry.offer;
  const other = capital(other_overlays ?? "");
  const option = (/** @type {string} */ value, label = value) => h("option", { value }, label);
  const typed = option(OTHER, `${other}…`);
  const select = h(
    "select",
    { "aria-label": "Overlay", hidden: !overlays.length },
    option("", "No overlay"),
    ...overlays.map(({ name }) => option(name)),
    ...(other ? [typed] : []),
  );
  select.addEventListener("change", () => {
    const asked =
      select.value === OTHER
        ? prompt(`${other}, as the rules page describes`, table.overlay ?? "")
        : select.value;
    table.overlay = asked === null ? table.overlay : asked.trim() || null;
    const chosen = table.overlay ?? "";
    if (![...select.options].some(({ value }) => value === chosen)) typed.before(option(chosen));
    select.value = chosen;
    table.refresh();
  });
  /** What is lit, or why nothing is. */
  const legend = () => {
    const { overlay_fault } = table.game.shown;
    const help = overlays.find(({ name }) => name === table.overlay)?.help ?? table.overlay;
    return table.overlay ? [capital(overlay_fault ?? `overlay: ${help}`)] : [];
  };
  return { element: select, legend };
}

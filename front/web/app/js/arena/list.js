// The arena's first page: every event that has been played or opened here.

import { address, get, send } from "../api.js";
import { fill, h } from "../dom.js";
import { button } from "../ui/button.js";
import { confirmed } from "../ui/notices.js";
import { count } from "../words.js";
import { askForEvent } from "./setup.js";

/** @import { EventSummary, TrainingSummary, Visit } from "../types.js" */

/** @param {EventSummary} event */
export const progressOf = ({ played, planned, plan }) =>
  `${count(played)}${played < planned && !plan.sprt ? ` of ${count(planned)}` : ""} played`;

/** @param {EventSummary} event */
function row(event) {
  const { id, error, entry, names, file, running } = event;
  const words = error
    ? [h("span", { class: "fault" }, error)]
    : [
        h("b", {}, entry),
        h("span", {}, names.length > 6 ? `${names.length} agents` : names.join(", ")),
        h("small", {}, [file, progressOf(event), running && "being played"].filter(Boolean).join(" · ")),
      ];
  const remove = async () => {
    if (!(await confirmed("Delete this event and all its games?", "Delete"))) return;
    await send(address(`events/${encodeURIComponent(id)}`), { method: "DELETE" });
    item.remove();
  };
  const link = h("a", { href: `#/arena/${encodeURIComponent(id)}` }, ...words);
  const item = h(
    "li",
    { class: "card" },
    link,
    !file && button("Delete", remove, { icon: "bin", bare: true }),
  );
  return item;
}

/** @param {TrainingSummary} training */
function trainingRow({ id, error, entry, file, verdict }) {
  const words = error
    ? [h("span", { class: "fault" }, error)]
    : [h("b", {}, `${entry} in training`), h("span", {}, verdict[0]), h("small", {}, file)];
  return h("li", { class: "card" }, h("a", { href: `#/training/${id}` }, ...words));
}

/**
 * @param {Visit} visit
 * @param {() => void} chooseFile
 */
export async function arenaPage({ main, signal }, chooseFile) {
  /** @type {{ events: EventSummary[] }} */
  const { events } = await get(address("events"), signal);
  /** @type {{ trainings: TrainingSummary[] }} */
  const { trainings } = await get(address("trainings"), signal);
  const note =
    "Let agents play one another, or set them the same puzzles, and see how they rank. To rate a program of your own, run kempelen match with --db, and open that store here.";
  document.title = "Arena · Kempelen";
  fill(
    main,
    h(
      "section",
      { class: "narrow" },
      h("h1", {}, "Arena"),
      h("p", { class: "faint" }, note),
      h(
        "div",
        { class: "row" },
        button("New event", askForEvent, { icon: "plus", primary: true }),
        button("Open a store", chooseFile, { icon: "file" }),
      ),
      h("ul", { class: "saved" }, ...trainings.map(trainingRow), ...events.map(row)),
    ),
  );
}

// The page behind a seat's link: that seat's side of one game, and nothing else.

import { get, search } from "./api.js";
import { fill, h, pause } from "./dom.js";
import { gamePage } from "./game/page.js";
import { Table } from "./game/table.js";
import { complainOfRefusals } from "./ui/notices.js";
import { capital } from "./words.js";

/** @import { Game, Playable } from "./types.js" */

/** The milliseconds between two looks at what the others have done. */
const PULSE = 400;
const main = /** @type {HTMLElement} */ (document.querySelector("main"));

class Seat extends Table {
  isLinked = true;
  /** Whether this is the page that asks the agents to move. */
  drives = false;

  get isPersonsTurn() {
    return this.game.turn === this.game.viewer;
  }

  get isAgentsTurn() {
    return this.drives && super.isAgentsTurn;
  }

  get needsCurtain() {
    return false;
  }

  /**
   * @param {string} route
   * @param {import("./api.js").Query} [query]
   */
  url(route, query = this.sight) {
    return `game${route}${search(query)}`;
  }
}

/** Shows a game, and keeps up with it until its rematch begins or the server is lost. */
async function follow() {
  const leaving = new AbortController();
  try {
    const { round } = await get("pulse");
    /** @type {[Playable, Game]} */
    const [entry, game] = await Promise.all([get("entry"), get("game")]);
    const table = new Seat(entry, game, leaving.signal);
    document.title = `${game.seats[game.viewer ?? 0].name} · ${entry.title}`;
    gamePage({ main, signal: leaving.signal }, table, new URLSearchParams({ mode: "play" }));
    for (let now = await get("pulse"); now.round === round; now = await get("pulse")) {
      const isStale = now.ply !== table.game.ply || now.over !== (table.game.turn === null);
      if (isStale || now.drives !== table.drives) {
        table.drives = now.drives;
        await table.refresh();
      }
      await pause(PULSE);
    }
  } finally {
    leaving.abort();
  }
}

complainOfRefusals();
for (;;) {
  try {
    await follow();
  } catch (error) {
    const { cause, message } = /** @type {Error} */ (error);
    const reason = cause ? capital(message) : "The host is not answering. Trying again…";
    fill(main, h("section", { class: "narrow" }, h("p", { role: "alert" }, reason)));
    if (cause) break;
    await pause(5 * PULSE);
  }
}

// A game as the page knows it: what is looked at, what can be done, and the agents' turns.

import { address, Errands, get, post, stream } from "../api.js";
import { coalesced, mayAnimate, pause } from "../dom.js";
import { complain } from "../ui/notices.js";

/** @import { Game, Place, Playable } from "../types.js" */
/** @typedef {"play" | "analyse" | "review" | "doors" | "edit"} Mode */
/** @typedef {{ depth: number, nodes: number, phrase: string }} News */

export const HUMAN = "human";
/** An agent's action is left to be seen for this long before its next. */
const BETWEEN_ACTIONS = 320;

/** It sends `change` when there is a new `game` or `mode`, and `news` when an agent reports. */
export class Table extends EventTarget {
  /** @type {Mode} */
  mode = "play";
  /** @type {Place | null} What is looked at, or null to follow the game. */
  place = null;
  turned = { flip: false, pan_x: 0, pan_y: 0 };
  /** @type {string | null} The set of places that is lit. */
  overlay = null;
  /** Whether the page came by a seat's link, and so may only play that seat. */
  isLinked = false;
  /** Whether agents have been told to wait. */
  paused = false;
  /** @type {Map<number, News>} Each seat's last word from its search. */
  news = new Map();
  /** @type {AbortSignal | null} Set while an agent is at work. */
  thinking = null;
  /** @type {(pictures: string[], pace: number) => Promise<void>} Shows what leads up to a position. */
  showPrelude = async () => {};
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  /**
   * @param {Playable} entry
   * @param {Game} game
   * @param {AbortSignal} signal
   */
  constructor(entry, game, signal) {
    super();
    this.entry = entry;
    this.game = game;
    this.signal = signal;
    this.agents = new Errands(signal);
    /** Who has the screen, where people keep secrets from each other. Null until someone takes it. */
    this.seat = this.people.length > 1 ? null : game.viewer;
  }

  get people() {
    return this.game.seats.flatMap(({ agent }, seat) => (agent === HUMAN ? [seat] : []));
  }

  get isAtPresent() {
    return this.game.shown.line === 0 && this.game.shown.ply === this.game.ply;
  }

  get isPersonsTurn() {
    return typeof this.game.turn === "number" && this.people.includes(this.game.turn);
  }

  get isAgentsTurn() {
    return typeof this.game.turn === "number" && !this.people.includes(this.game.turn);
  }

  /** Whether the screen must be handed over before it shows anything. */
  get needsCurtain() {
    return this.game.secret && this.people.length > 1 && this.isPersonsTurn && this.game.turn !== this.seat;
  }

  /** Whether an action here is a move in the game, and not the start of a variation. */
  get isPlaying() {
    return this.isAtPresent && (this.mode === "play" || this.game.secret);
  }

  get choices() {
    const mayAct = this.isPlaying ? this.isPersonsTurn || this.game.shown.turn === null : !this.game.secret;
    return mayAct && !this.needsCurtain ? this.game.shown.choices : [];
  }

  /** Changes whenever another position is shown. */
  get key() {
    const { shown, viewer } = this.game;
    return `${shown.ply} ${viewer} ${shown.position}`;
  }

  /** The query that names what is on the screen. */
  get sight() {
    const { line, ply } = this.game.shown;
    return { ...this.#viewpoint, line, ply };
  }

  get #viewpoint() {
    return { ...this.turned, overlay: this.overlay, seat: this.game.secret ? this.seat : null };
  }

  /**
   * @param {string} route
   * @param {import("../api.js").Query} [query]
   */
  url(route, query = this.sight) {
    return address(`games/${this.game.id}${route}`, query);
  }

  /**
   * Requests go one at a time, so that no old answer can overwrite a newer.
   * @param {() => Promise<Game>} request
   */
  #ask(request) {
    const done = this.#queue.then(async () => {
      this.signal.throwIfAborted();
      const game = await request();
      const { line, ply, has_prelude } = game.shown;
      // Until it has been seen, the page tells nothing of how it ends.
      if (has_prelude && ply === this.game.shown.ply + 1 && mayAnimate()) {
        const { pictures, pace_ms } = await get(this.url("/prelude", { line, ply }), this.signal);
        await this.showPrelude(pictures, pace_ms);
      }
      this.game = game;
      this.changed();
    });
    this.#queue = done.catch(() => {});
    return done;
  }

  refresh = coalesced(() =>
    this.#ask(() => get(this.url("", { ...this.#viewpoint, ...this.place }), this.signal)),
  );

  changed() {
    if (this.signal.aborted) return;
    this.#drive();
    this.dispatchEvent(new Event("change"));
  }

  /** @param {() => void} listener */
  onChange(listener) {
    this.addEventListener("change", listener);
  }

  /** @param {Place} place */
  go({ line, ply }) {
    const { lines } = this.game;
    const own = ply > lines[line].after ? line : 0;
    const last = lines[own].after + lines[own].actions.length;
    this.place = own === 0 && ply >= last ? null : { line: own, ply: Math.max(0, Math.min(ply, last)) };
    return this.refresh();
  }

  /** @param {number} by */
  step(by) {
    const { line, ply } = this.place ?? { line: 0, ply: this.game.ply };
    return this.go({ line, ply: ply + by });
  }

  /**
   * @param {string} command
   * @param {Record<string, unknown>} [details]
   */
  command(command, details) {
    return this.#ask(async () => {
      if (command !== "explore") this.agents.stop();
      /** @type {Game} */
      const game = await post(this.url("/commands"), { command, ...details });
      const { line, ply } = game.shown;
      this.place = line === 0 && ply === game.ply ? null : { line, ply };
      return game;
    }).catch((error) => {
      this.refresh();
      throw error;
    });
  }

  /**
   * Plays in the game, or in a variation if that is where the page is.
   * @param {string[]} actions
   */
  act(actions) {
    return this.command(this.isPlaying || this.game.secret ? "play" : "explore", { actions });
  }

  /** Lets the agent to move think, if one should, and stops one that should not. */
  #drive() {
    const { turn, secret } = this.game;
    const isWanted = this.isAgentsTurn && !this.paused && (this.mode === "play" || secret);
    if (!isWanted) this.agents.stop();
    if (this.thinking?.aborted) this.thinking = null;
    if (isWanted && !this.thinking) this.#think(Number(turn));
  }

  /** @param {number} seat */
  async #think(seat) {
    const signal = this.agents.begin();
    this.thinking = signal;
    const hear = (/** @type {News | null} */ news) => {
      if (news) this.news.set(seat, news);
      this.dispatchEvent(new Event("news"));
    };
    try {
      await pause(BETWEEN_ACTIONS);
      hear((await stream(this.url("/think", {}), {}, signal, hear)).search);
    } catch (error) {
      if (signal.aborted) return;
      complain(error);
      this.paused = true;
    }
    this.thinking = null;
    this.refresh();
  }
}

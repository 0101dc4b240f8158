// The page of a model: its picture and plots as it runs, its controls, and its parameters.

import { address, get, post, stream } from "../api.js";
import { coalesced, fill, h, isTaken, mayAnimate, pause, refill } from "../dom.js";
import { HUMAN } from "../game/table.js";
import { button } from "../ui/button.js";
import { menu, parameterForm } from "../ui/form.js";
import { easel, frame, gaugeList, share, titleBar } from "../ui/parts.js";
import { isMuted, sound, toggleMute } from "../ui/sound.js";
import { capital, count, departures, settingsOf, specOf } from "../words.js";
import { Live } from "./live.js";
import { Paced } from "./paced.js";
import { runsButton } from "./runs.js";
import { Steering } from "./steering.js";

/** @import { Game, Playable, RealTime, Scene, Visit } from "../types.js" */

const SPEEDS = ["0.1", "0.25", "0.5", "1", "2", "5", "20"];
/** @type {Record<string, string>} */
const KEY_CAPS = { up: "↑", down: "↓", left: "←", right: "→" };

/** @param {RealTime} pace */
function keyList({ keys, pointer }) {
  const item = (/** @type {string} */ cap, /** @type {string} */ help) =>
    h("li", {}, h("kbd", {}, cap), help);
  const own = keys.map(({ key, help }) => item(KEY_CAPS[key] ?? key.toUpperCase(), help));
  return h(
    "ul",
    { class: "keys" },
    ...own,
    pointer && item("Pointer", pointer),
    item("Space", "run or pause"),
  );
}

class ModelPage {
  easel = easel();
  /** @type {number | null} The step that is looked at, or null for the latest. */
  looking = null;
  isStepping = false;
  #buttons = h("div", { class: "row" });
  #gauges = h("div");
  #steering = h("div");
  #subtitle = h("span");
  #count = h("output", { "aria-live": "off" });
  #status = h("p", { class: "status", role: "status" });
  #fault = h("p", { class: "fault", role: "alert" });
  #invitation = h("p", { class: "invitation" });
  #range = h("input", {
    type: "range",
    min: 0,
    "aria-label": "Step",
    oninput: () => this.#look(this.#range.valueAsNumber),
  });
  /** @type {Steering | null} */
  #form = null;
  /** The position that the form is for. */
  #formKey = "";

  /**
   * @param {Playable} entry
   * @param {Game} game
   * @param {AbortSignal} signal
   */
  constructor(entry, game, signal) {
    this.entry = entry;
    this.game = game;
    this.signal = signal;
    this.parameters = parameterForm(entry.parameters, settingsOf(game.spec));
    this.parameters.element.addEventListener("change", () => this.parameters.isValid() && this.restart());
    const takeTurn = () => this.#step().then(() => this.game.turn !== null);
    /** @type {Live | Paced} */
    this.live = entry.offer.turn_name
      ? new Paced(takeTurn, () => this.#show())
      : new Live(({ ply, scene }) => this.#onFrame(ply, scene), this.refresh);
  }

  get #isAutomatic() {
    return this.game.seats[0].agent !== HUMAN;
  }

  /** Its pace, if a person's hands steer it as it runs. */
  get #steered() {
    const { real_time } = this.entry.offer;
    return real_time?.keys.length || real_time?.pointer ? real_time : null;
  }

  /** @param {HTMLElement} main */
  open(main) {
    const { entry, signal, live } = this;
    const speed = menu(
      SPEEDS.map((factor) => [factor, `${factor}× speed`]),
      "1",
      (factor) => live.ask({ speed: Number(factor) }),
    );
    speed.ariaLabel = "Speed";
    const bar = h("div", { class: "transport" }, this.#buttons, this.#range, this.#count, speed);
    const stage = h(
      "section",
      { class: "stage" },
      h("div", { class: "framed" }, this.easel.element, this.#invitation),
      bar,
    );
    const settings = [
      entry.parameters.length > 0 && h("h2", {}, "Parameters"),
      this.parameters.element,
      this.#fault,
    ];
    const side = h(
      "aside",
      { class: "side card scrolls" },
      this.#status,
      this.#gauges,
      this.#steering,
      ...settings,
    );
    const onShare = () => live.stop().then(() => share(this.game, { ply: this.looking }, ["csv"]));
    const runs = entry.offer.surveyed && runsButton(() => this.game.id);
    const heading = titleBar(entry, this.#subtitle, runs, button("Share", onShare, { icon: "share" }));
    fill(
      main,
      h(
        "div",
        { class: "page" },
        heading,
        h("div", { class: entry.offer.turn_name ? "layout by-turns" : "layout" }, stage, side),
      ),
    );
    if (live instanceof Live)
      this.easel.canvas.addEventListener("click", () => live.isRunning || this.toggle());
    /** @param {KeyboardEvent} event */
    const onKey = (event) => {
      if (event.key !== " " || isTaken(event)) return;
      event.preventDefault();
      if (!event.repeat) this.toggle();
    };
    addEventListener("keydown", onKey, { signal });
    document.addEventListener("visibilitychange", () => this.#steered && live.stop(), {
      signal,
    });
    signal.addEventListener("abort", () => live.stop());
    this.#begin();
  }

  /** Shows the controls of a new game, and runs it if it needs no one's hand. */
  #begin() {
    const [{ controls = [] }, pace] = [this.entry.offer, this.#steered];
    this.listening?.abort();
    this.listening = new AbortController();
    if (pace && this.live instanceof Live)
      this.live.listen(pace, this.easel.canvas, AbortSignal.any([this.signal, this.listening.signal]));
    const page = {
      onChange: (/** @type {string | null} */ group) => this.live.ask({ controls: group }),
      onTurn: () => this.#stepOnce(),
      hintUrl: () => address(`games/${this.game.id}/analysis`, { ply: this.looking }),
    };
    this.#form = pace ? null : new Steering(this.entry.offer, page, this.signal);
    fill(
      this.#steering,
      controls.length > 0 && h("h2", {}, "Controls"),
      pace && keyList(pace),
      this.#form?.element,
    );
    fill(this.#subtitle, departures(this.game.spec, this.entry.parameters));
    if (!controls.length && this.game.ply === 0) this.live.start(this.game.id);
    this.#show();
  }

  /**
   * @param {number} ply
   * @param {Scene} scene
   */
  #onFrame(ply, scene) {
    this.#draw(ply, ply, scene);
    if (!isMuted()) sound(scene.sound);
  }

  /**
   * @param {number} ply
   * @param {number} last
   * @param {Scene} scene
   */
  #draw(ply, last, scene) {
    this.easel.show(scene);
    fill(this.#gauges, gaugeList(scene.gauges));
    fill(this.#count, `step ${count(ply)}`);
    [this.#range.max, this.#range.value] = [String(last), String(ply)];
  }

  #show() {
    const { game, live } = this;
    const [isOver, { controls }, pace] = [game.shown.turn === null, this.entry.offer, this.#steered];
    this.#draw(game.shown.ply, game.ply, game.shown.scene);
    const waiting = live instanceof Paced ? "Your turn." : "Paused.";
    fill(this.#status, live.isRunning ? "Running." : isOver ? game.status : waiting);
    const key = `${game.id} ${game.shown.ply} ${game.shown.position}`;
    const last = game.shown.line === 0 ? game.lines[0].actions[game.shown.ply - 1] : undefined;
    if (key !== this.#formKey) this.#form?.follow(game.shown.controls, last);
    this.#formKey = key;
    if (this.#form) this.#form.buttons.hidden = isOver;
    this.#status.classList.toggle("result", isOver);
    this.#invitation.hidden = live.isRunning || !pace || this.looking !== null;
    fill(this.#invitation, isOver ? game.status : "Click, or press Space");
    const changeSound = () => {
      toggleMute();
      this.#show();
    };
    refill(
      this.#buttons,
      button(live.isRunning ? "Pause" : "Run", () => this.toggle(), {
        icon: live.isRunning ? "pause" : "play",
        primary: live instanceof Live,
        key: "Space",
      }),
      button("One step", () => this.#stepOnce(), { icon: "forward", bare: true, disabled: isOver }),
      button("Start again", () => this.restart(), { icon: "again", bare: true }),
      Boolean(controls?.length) &&
        button("Autopilot", () => this.#changePilot(), { pressed: this.#isAutomatic }),
      pace && button("Sound", changeSound, { icon: "sound", bare: true, pressed: !isMuted() }),
    );
  }

  refresh = coalesced(async () => {
    this.game = await get(address(`games/${this.game.id}`, { ply: this.looking }), this.signal);
    this.#show();
  });

  /** @param {number} ply */
  async #look(ply) {
    await this.live.stop();
    this.looking = ply < this.game.ply ? ply : null;
    await this.refresh();
  }

  /**
   * Shows a game that has changed, after any pictures of the step that led there.
   * @param {Game} game
   */
  async #arrive(game) {
    if (game.shown.has_prelude && game.ply === this.game.shown.ply + 1 && mayAnimate()) {
      const { pictures, pace_ms } = await get(address(`games/${game.id}/prelude`), this.signal);
      for (const picture of pictures) {
        if (this.signal.aborted) return;
        frame(this.easel.canvas, picture);
        await pause(pace_ms / (this.live.wish.speed ?? 1));
      }
    }
    [this.game, this.looking] = [game, null];
    this.#show();
  }

  /** @param {object} command */
  async #order(command) {
    await this.#arrive(await post(address(`games/${this.game.id}/commands`, { ply: this.looking }), command));
  }

  /** The run goes on from the step that is looked at. What had followed is kept as a variation. */
  async #settle() {
    await this.live.stop();
    if (this.looking !== null) await this.#order({ command: "promote" });
  }

  async toggle() {
    if (this.live.isRunning) return this.live.stop();
    if (this.game.shown.turn === null) await this.restart();
    if (this.live.isRunning) return;
    await this.#settle();
    this.live.start(this.game.id);
    this.#show();
  }

  async #step() {
    if (!this.#isAutomatic)
      return this.#order({ command: "play", actions: [this.live.wish.controls ?? "next"] });
    await stream(address(`games/${this.game.id}/think`), {}, this.signal);
    await this.#arrive(await get(address(`games/${this.game.id}`), this.signal));
  }

  /** A second press while a step is being shown would take another with the same controls. */
  async #stepOnce() {
    if (this.isStepping) return;
    this.isStepping = true;
    try {
      await this.#settle();
      await this.#step();
    } finally {
      this.isStepping = false;
    }
  }

  async #changePilot() {
    const wasRunning = this.live.isRunning;
    await this.#settle();
    await this.#order({ command: "seat", seat: 0, agent: this.#isAutomatic ? HUMAN : "best" });
    if (wasRunning) await this.toggle();
  }

  restart = coalesced(async () => {
    const spec = specOf(this.entry.name, this.parameters.settings());
    try {
      const entry = await get(address("entry", { spec }), this.signal);
      await this.live.stop();
      const seats = [entry.offer.controls.length ? this.game.seats[0].agent : HUMAN];
      const game = await post(address("games"), { entry: spec, seats });
      this.signal.throwIfAborted();
      post(address(`games/${this.game.id}/close`));
      [this.entry, this.game, this.looking] = [entry, game, null];
    } catch (error) {
      return fill(this.#fault, capital(/** @type {Error} */ (error).message));
    }
    history.replaceState(null, "", `#/game/${this.game.id}`);
    fill(this.#fault);
    this.#begin();
  });
}

/**
 * @param {Visit} visit
 * @param {Playable} entry
 * @param {Game} game
 */
export function modelPage({ main, signal }, entry, game) {
  new ModelPage(entry, game, signal).open(main);
}

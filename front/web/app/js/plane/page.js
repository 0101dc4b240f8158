// The page of a plane of cells: a window on it, and what there is to draw, run and ask.

import { address, get, post } from "../api.js";
import { fill, h, isTaken, picture, refill } from "../dom.js";
import { HUMAN } from "../game/table.js";
import { button } from "../ui/button.js";
import { menu, parameterForm } from "../ui/form.js";
import { complain, dialog } from "../ui/notices.js";
import { share, titleBar } from "../ui/parts.js";
import { capital, settingsOf, specOf } from "../words.js";
import { figureList, findingList, twoToThe } from "./figures.js";
import { listenToPointers, steer } from "./gestures.js";
import { Link } from "./link.js";
import { Screen } from "./screen.js";

/** @import { Game, PlaneFrame, PlaneStatus, Playable, Visit } from "../types.js" */
/** @import { Order } from "./link.js" */

const TOP_POWER = 62;
const MOST_PASTED = 8 << 20;
const clamped = (/** @type {number} */ power) => Math.min(Math.max(power, 0), TOP_POWER);

/**
 * @param {string} label
 * @param {(power: string) => string} words
 * @param {(power: number) => unknown} onChange
 */
function powerMenu(label, words, onChange) {
  /** @type {[string, string][]} */
  const options = Array.from({ length: TOP_POWER + 1 }, (_, power) => [`${power}`, words(twoToThe(power))]);
  const select = menu(options, "10", (power) => onChange(Number(power)));
  select.ariaLabel = label;
  return select;
}

class PlanePage {
  screen = new Screen();
  /** @type {PlaneStatus | null} */
  status = null;
  /** Whether dragging moves the view, even where cells are large enough to draw on. */
  #moves = false;
  /** What the buttons were last made for. Made for every frame, they would vanish under a click. */
  #buttonsFor = "";
  #running = h("div", { class: "row" });
  #looking = h("div", { class: "row looking" });
  #editing = h("div", { class: "row" });
  #asking = h("div", { class: "row" });
  #caption = h("span");
  #scale = h("p", { class: "scale" });
  #holding = h("div", { class: "row holding" });
  #figures = h("div");
  #plots = h("div", { class: "plots" });
  #findings = h("div", { class: "findings", role: "status" });
  #fault = h("p", { class: "fault", role: "alert" });
  #speed = powerMenu(
    "Speed",
    (many) => `${many} a second`,
    (power) => this.send({ order: "speed", power }),
  );
  #jump = powerMenu("Length of a jump", (many) => `by ${many}`, Number);

  /**
   * @param {Playable} entry
   * @param {Game} game
   * @param {AbortSignal} signal
   */
  constructor(entry, game, signal) {
    this.entry = entry;
    this.game = game;
    this.signal = signal;
    this.offer = entry.offer.plane ?? { stamps: [], starters: [], tools: [] };
    this.link = new Link(game.id, (frame, dots) => this.#onFrame(frame, dots), signal);
    this.parameters = parameterForm(entry.parameters, settingsOf(game.spec));
    this.parameters.element.addEventListener("change", ({ target }) => {
      const { name } = /** @type {HTMLInputElement} */ (target);
      if (this.parameters.isValid()) this.#remake(!this.offer.starters.includes(name));
    });
  }

  send = (/** @type {Order} */ order) => this.link.send(order);

  /**
   * What the buttons and the keys do.
   * @type {Record<string, () => unknown>}
   */
  keys = {
    " ": () => this.send({ order: "run", on: !this.status?.running && !this.status?.working }),
    n: () => this.send({ order: "jump", power: 0 }),
    g: () => this.send({ order: "jump", power: this.#jump.selectedIndex }),
    "]": () => this.#lengthen(1),
    "[": () => this.#lengthen(-1),
    "+": () => this.#hasten(1),
    "=": () => this.#hasten(1),
    "-": () => this.#hasten(-1),
    i: () => this.send({ order: "zoom", by: 1, at: this.screen.cursor }),
    o: () => this.send({ order: "zoom", by: -1, at: this.screen.cursor }),
    f: () => this.send({ order: "fit" }),
    a: () => this.send({ order: "follow", on: !this.status?.following }),
    r: () => this.send({ order: "turn" }),
    m: () => this.send({ order: "flip" }),
    c: () => this.send({ order: "clear" }),
    b: () => this.send({ order: "restart" }),
    u: () => this.send({ order: "undo" }),
    t: () => this.offer.tools[0] && this.send({ order: "tool", name: this.offer.tools[0].name }),
    Escape: () => this.send(this.status?.holding ? { order: "drop" } : { order: "run", on: false }),
  };

  /** @param {number} more */
  #lengthen(more) {
    this.#jump.selectedIndex = clamped(this.#jump.selectedIndex + more);
  }

  /** @param {number} more */
  #hasten(more) {
    this.#speed.selectedIndex = clamped(this.#speed.selectedIndex + more);
    this.send({ order: "speed", power: this.#speed.selectedIndex });
  }

  get #draws() {
    return Boolean(this.status?.holding || (!this.#moves && this.status?.shrink === 0));
  }

  /** @param {HTMLElement} main */
  open(main) {
    const { entry, screen, signal, send, keys } = this;
    const stamps = menu([["", "Take a pattern…"], ...this.offer.stamps], "", (name) => {
      if (name) send({ order: "stamp", name });
      stamps.value = "";
      screen.canvas.focus({ preventScroll: true });
    });
    stamps.ariaLabel = "Take a pattern";
    const window = h("div", { class: "window" }, screen.canvas, this.#holding, this.#looking, this.#scale);
    const jumping = h(
      "div",
      { class: "row" },
      button("Jump", keys.g, { icon: "last", key: "G" }),
      this.#jump,
    );
    const bar = h("div", { class: "transport" }, this.#running, this.#speed, jumping);
    const side = h(
      "aside",
      { class: "side card scrolls" },
      this.#figures,
      this.#plots,
      this.#asking,
      this.#findings,
      h("h2", {}, "Draw"),
      this.#editing,
      h(
        "div",
        { class: "row" },
        stamps,
        button("Paste…", () => this.#askForText()),
      ),
      h("h2", {}, "Parameters"),
      this.parameters.element,
      this.#fault,
    );
    const onShare = async () => share(await this.#kept(), {}, entry.offer.formats);
    const heading = titleBar(entry, this.#caption, button("Share", onShare, { icon: "share" }));
    const layout = h("div", { class: "layout plane" }, h("section", { class: "stage" }, window, bar), side);
    fill(main, h("div", { class: "page" }, heading, layout));

    const resize = () => send({ order: "resize", ...screen.size });
    const watcher = new ResizeObserver(resize);
    watcher.observe(screen.canvas);
    signal.addEventListener("abort", () => watcher.disconnect());
    resize();
    listenToPointers(screen, send, () => this.#draws);
    /** @param {KeyboardEvent} event */
    const onKey = (event) => {
      if (isTaken(event)) return;
      if (Object.hasOwn(keys, event.key)) keys[event.key]();
      else if (!steer(event, screen, send)) return;
      event.preventDefault();
    };
    addEventListener("keydown", onKey, { signal });
    /** @param {ClipboardEvent} event */
    const onPaste = ({ target, clipboardData }) => {
      if (target instanceof Element && target.closest("input, textarea, dialog")) return;
      this.#paste(clipboardData?.getData("text") ?? "");
    };
    addEventListener("paste", onPaste, { signal });
  }

  /** @param {string} text */
  #paste(text) {
    if (new Blob([JSON.stringify(text)]).size <= MOST_PASTED) this.send({ order: "paste", text });
    else complain(new Error("the text is larger than the limit of 8 MB"));
  }

  #askForText() {
    const box = h("textarea", { rows: 10, spellcheck: "false", "aria-label": "The pattern's text" });
    const take = () => {
      asking.close();
      this.#paste(box.value);
    };
    const advice = "A pattern's text, as it is published. On an empty field it brings its own rule.";
    const footer = h("footer", {}, button("Take it", take, { primary: true }));
    const asking = dialog("Paste a pattern", h("p", {}, advice), h("div", { class: "field" }, box), footer);
  }

  /** @returns {Promise<Game>} */
  async #kept() {
    this.send({ order: "run", on: false });
    await this.link.keep();
    return get(address(`games/${this.game.id}`), this.signal);
  }

  /**
   * Goes to a new game with the form's parameters.
   * @param {boolean} keepsCells
   */
  async #remake(keepsCells) {
    const entry = specOf(this.entry.name, this.parameters.settings());
    try {
      const from = keepsCells ? (await this.#kept()).shown.position : null;
      const { id } = await post(address("games"), { entry, from, seats: [HUMAN] });
      if (!this.signal.aborted) location.hash = `#/game/${id}`;
    } catch (error) {
      fill(this.#fault, capital(/** @type {Error} */ (error).message));
    }
  }

  /**
   * @param {PlaneFrame} frame
   * @param {Uint8Array} dots
   */
  #onFrame(frame, dots) {
    const [{ status, plots, dot }, before] = [frame, this.status];
    this.status = status;
    this.screen.show(frame, dots);
    fill(this.#figures, figureList(status));
    fill(this.#caption, status.caption);
    const across = status.shrink ? `${twoToThe(status.shrink)} cells to a pixel` : `${dot}:1`;
    fill(this.#scale, status.working ? "Working…" : across);
    if (plots) fill(this.#plots, ...plots.map(picture));
    if (status.speed !== before?.speed) this.#speed.selectedIndex = status.speed;
    if (JSON.stringify(status.findings) !== JSON.stringify(before?.findings))
      fill(this.#findings, ...(status.findings ? findingList(status.findings) : []));
    this.#showButtons();
  }

  #showButtons() {
    const { running, working, following, holding, can_undo, shrink } = this.status ?? {};
    const state = JSON.stringify([running, working, following, holding, can_undo, !shrink, this.#moves]);
    if (state === this.#buttonsFor) return;
    this.#buttonsFor = state;
    const { keys } = this;
    const choose = (/** @type {boolean} */ moves) => () => {
      this.#moves = moves;
      this.#showButtons();
    };
    this.screen.canvas.classList.toggle("draws", this.#draws);
    refill(
      this.#running,
      button(running ? "Pause" : working ? "Stop" : "Run", keys[" "], {
        icon: running || working ? "pause" : "play",
        primary: true,
        key: "Space",
      }),
      button("One step", keys.n, { icon: "forward", bare: true, key: "N" }),
      button("Back to the start", keys.b, { icon: "again", bare: true, key: "B" }),
    );
    refill(
      this.#looking,
      button("Zoom in", keys.i, { icon: "plus", bare: true, key: "I" }),
      button("Zoom out", keys.o, { icon: "minus", bare: true, key: "O" }),
      button("Fit it all", keys.f, { icon: "fit", bare: true, key: "F" }),
      button("Follow", keys.a, { pressed: following, key: "A" }),
    );
    refill(
      this.#editing,
      button("Pencil", choose(false), {
        icon: "pencil",
        pressed: !this.#moves && !shrink,
        disabled: !!shrink,
      }),
      button("Move", choose(true), { icon: "move", pressed: this.#moves || !!shrink }),
      button("Undo", keys.u, { icon: "undo", bare: true, key: "U", disabled: !can_undo }),
      button("Clear", keys.c, { icon: "bin", bare: true, key: "C" }),
    );
    const ask = (/** @type {{ name: string, help: string }} */ { name, help }) => [
      button(capital(name), () => this.send({ order: "tool", name }), { icon: "hint", disabled: working }),
      h("small", { class: "faint" }, capital(help)),
    ];
    refill(this.#asking, ...this.offer.tools.flatMap(ask));
    const inHand = [
      "Click to put it down",
      button("Turn", keys.r, { key: "R" }),
      button("Mirror", keys.m, { key: "M" }),
      button("Let go", keys.Escape, { icon: "close", bare: true, key: "Escape" }),
    ];
    refill(this.#holding, ...(holding ? inHand : []));
  }
}

/**
 * @param {Visit} visit
 * @param {Playable} entry
 * @param {Game} game
 */
export function planePage({ main, signal }, entry, game) {
  new PlanePage(entry, game, signal).open(main);
}

// Starting games: the dialog, the menus of agents, and rematches.

import { address, get, post, search } from "../api.js";
import { coalesced, fill, h } from "../dom.js";
import { button } from "../ui/button.js";
import { field, menu, parameterForm } from "../ui/form.js";
import { dialog } from "../ui/notices.js";
import { capital, settingsOf, specOf } from "../words.js";
import { HUMAN } from "./table.js";

/** @import { Game, Offer, Playable } from "../types.js" */

const OTHER = "other…";
/** @type {[string, string][]} */
const CLOCKS = [
  ["", "None"],
  ["60+1", "1 min + 1 s"],
  ["180+2", "3 min + 2 s"],
  ["300+5", "5 min + 5 s"],
  ["600+10", "10 min + 10 s"],
  ["1800+30", "30 min + 30 s"],
];

/**
 * A person first, and the middle strength in the other seats.
 * @param {Offer} offer
 */
export function usualSeats({ seats, agents }) {
  const strengths = agents.filter((agent) => agent.strength);
  return seats.map((_, seat) => (seat ? (strengths[strengths.length >> 1]?.name ?? "best") : HUMAN));
}

/**
 * A person, the guests, the strengths, the searches, or any spec that is typed.
 * @param {Offer} offer
 * @param {string} chosen
 * @param {(spec: string) => unknown} [onChange]
 */
export function agentMenu({ agents, guests }, chosen, onChange) {
  const option = (/** @type {string} */ value, label = value, title = "") =>
    h("option", { value, title }, label);
  /** @type {(label: string, strength: boolean) => HTMLElement | false} */
  const group = (label, strength) => {
    const members = agents.filter((agent) => agent.strength === strength);
    return (
      members.length > 0 &&
      h("optgroup", { label }, ...members.map(({ name, help }) => option(name, name, help)))
    );
  };
  const select = h(
    "select",
    {},
    option(HUMAN, "a person"),
    guests.length > 0 &&
      h("optgroup", { label: "Guests" }, ...guests.map((name) => option(name, name.slice(1)))),
    group("Strengths", true),
    group("Agents", false),
    option(OTHER),
  );
  let current = chosen;
  const choose = (/** @type {string} */ spec) => {
    if (![...select.options].some(({ value }) => value === spec)) select.lastChild?.before(option(spec));
    select.value = current = spec;
  };
  select.addEventListener("change", () => {
    const spec =
      select.value === OTHER
        ? prompt("An agent with its settings, such as best:time=2s")?.trim()
        : select.value;
    choose(spec || current);
    if (spec) onChange?.(spec);
  });
  choose(chosen);
  return select;
}

/** @param {Game} game */
const clockOf = ({ clock }) => (clock ? `${clock.start_ms / 1000}+${clock.increment_ms / 1000}` : "");

/**
 * Goes to a new game like `game`, but for `changes`.
 * @param {Game} game
 * @param {object} changes
 * @param {string} [mode] The tab to open it in, if not the entry's usual one.
 */
export async function startGame(game, changes, mode) {
  const { id } = await post(address("games"), { entry: game.spec, clock: clockOf(game) || null, ...changes });
  location.hash = `#/game/${id}${search({ mode })}`;
}

/**
 * The same start with new luck, everyone moving one seat along unless someone is learning that seat.
 * @param {Game} game
 */
export function rematch(game) {
  const agents = game.seats.map(({ agent }) => agent);
  const seats = game.learners.length ? agents : [...agents.slice(-1), ...agents.slice(0, -1)];
  return startGame(game, { from: game.from, seats }, "play");
}

/**
 * @param {Playable} entry
 * @param {Game} game The last one, whose settings are offered again.
 */
export function askForNewGame(entry, game) {
  const form = parameterForm(entry.parameters, settingsOf(game.spec));
  const spec = () => specOf(entry.name, form.settings());
  const [seating, fault] = [h("div", { class: "fields" }), h("p", { class: "fault", role: "alert" })];
  let seats = game.seats.map(({ agent }) => h("select", {}, h("option", {}, agent)));

  /** @param {Offer} offer The parameters decide how many seats there are, and who can fill them. */
  function seat(offer) {
    const suits = (/** @type {string} */ spec) =>
      [HUMAN, ...offer.guests].includes(spec) || offer.agents.some(({ name }) => name === spec.split(":")[0]);
    seats = usualSeats(offer).map((usual, seat) =>
      agentMenu(offer, suits(seats[seat]?.value ?? "") ? seats[seat].value : usual),
    );
    fill(seating, ...offer.seats.map((name, index) => field(name, seats[index])));
    fill(fault);
  }
  const showFault = (/** @type {Error} */ error) => fill(fault, capital(error.message));
  form.element.addEventListener(
    "change",
    coalesced(() => get(address("entry", { spec: spec() })).then(({ offer }) => seat(offer), showFault)),
  );

  const isPuzzle = entry.kind === "puzzle";
  const clocks = CLOCKS.some(([clock]) => clock === clockOf(game)) ? CLOCKS : [...CLOCKS, clockOf(game)];
  const clock = menu(clocks, clockOf(game));
  const deal = menu([["", "The standard start"], ["1", "1, easy"], "2", "3", "4", ["5", "5, hard"]], "");
  const seed = h("input", { type: "text", inputmode: "numeric", pattern: "\\d*", placeholder: "fresh" });
  const rest = h(
    "div",
    { class: "fields" },
    isPuzzle && field("Difficulty", deal),
    field("Clock", clock),
    field("Seed", seed),
  );
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const order = { entry: spec(), seats: seats.map(({ value }) => value), clock: clock.value || null };
    startGame(game, { ...order, seed: seed.value || null, difficulty: Number(deal.value) || null }).catch(
      showFault,
    );
  };
  const start = button("Start", () => {}, { primary: true });
  start.type = "submit";
  seat(entry.offer);
  dialog(
    `New ${isPuzzle ? "puzzle" : "game"}: ${entry.title}`,
    h("form", { onsubmit }, seating, rest, h("hr"), form.element, h("footer", {}, fault, start)),
  );
}

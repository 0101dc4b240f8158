// The move list, with its variations, and the buttons that move through it.

import { h, refill } from "../dom.js";
import { button } from "../ui/button.js";
import { faultIn } from "./faults.js";

/** @import { Line } from "../types.js" */
/** @import { Table } from "./table.js" */

/** The list shows this many actions on each side of the one that is looked at. */
const REACH = 600;
/** More actions of chance than this, in a row, are a deal. */
const LONGEST_ROLL = 4;

/**
 * A line's turns, each as its mover and the plies that its actions reach.
 * Turns that share a number on the score sheet count as one.
 * @param {Line} line
 * @param {boolean} isAlone
 */
function turnsOf({ after, movers, numbers }, isAlone) {
  /** @type {{ mover: number | null, number: number | null, plies: number[] }[]} */
  const turns = [];
  for (const [index, mover] of movers.entries()) {
    const [last, number] = [turns.at(-1), numbers[index]];
    const isNew =
      number === null ? (isAlone && mover !== null) || last?.mover !== mover : last?.number !== number;
    if (isNew) turns.push({ mover, number, plies: [] });
    turns[turns.length - 1].plies.push(after + index + 1);
  }
  return turns;
}

/** @param {Table} table */
function rows(table) {
  const { lines, seats, shown, comments } = table.game;
  const faults = new Map(comments.flatMap(({ after, text }) => faultIn(text).map((it) => [after, it])));
  const isAlone = seats.length === 1;
  /** @type {(line: number, ply: number) => HTMLElement} */
  const action = (line, ply) => {
    const isShown = shown.ply === ply && (ply > lines[shown.line].after ? shown.line : 0) === line;
    const attributes = {
      type: "button",
      class: "action",
      "aria-current": isShown && "true",
      tabindex: -1,
      onclick: () => table.go({ line, ply }),
    };
    const fault = line === 0 && faults.get(ply);
    const sign = fault && h("b", { class: `sign ${fault.verdict}` }, fault.sign);
    return h("button", attributes, lines[line].labels[ply - lines[line].after - 1], sign);
  };
  /** The comments on a ply. */
  const remarks = (/** @type {number} */ ply) =>
    comments
      .filter(({ after }) => after === ply)
      .map(({ text }) => {
        // A review's better line follows as a variation.
        const [fault] = faultIn(text);
        return h(
          "li",
          { class: `comment ${fault?.verdict ?? ""}` },
          fault ? text.replace(/ Better is .*/, " Better is:") : text,
        );
      });
  /** The variations that leave the game after a ply. */
  const variations = (/** @type {number} */ after) =>
    lines.flatMap((line, index) => {
      if (index === 0 || line.after !== after) return [];
      const turns = turnsOf(line, isAlone).map(({ mover, number, plies }) =>
        h(
          "span",
          { class: number !== null && "numbered" },
          number !== null && h("small", {}, `${number}${mover ? "…" : "."}`),
          ...plies.map((ply) => action(index, ply)),
        ),
      );
      return [h("li", { class: "variation" }, ...turns)];
    });
  let count = 0;
  const main = turnsOf(lines[0], isAlone).flatMap(({ mover, number, plies }) => {
    const nobody = lines[0].late[plies[0] - 1] ? "After" : "Chance";
    count += mover === null ? 0 : 1;
    if (Math.abs(plies[0] - shown.ply) > REACH) return [];
    const who =
      !isAlone &&
      number === null &&
      h("span", { class: "mover" }, mover === null ? nobody : seats[mover].name);
    // The cards of a deal that were not seen would fill the list.
    const isDeal = mover === null && plies.length > LONGEST_ROLL;
    const gap = number !== null && mover !== 0 && h("span", { class: "gap" }, "…");
    const actions = h(
      "span",
      { class: number !== null && "pair" },
      gap,
      ...plies
        .filter((ply) => !isDeal || lines[0].labels[ply - 1] !== "?" || ply === shown.ply)
        .map((ply) => action(0, ply)),
    );
    const row = h(
      "li",
      {},
      h("span", { class: "number" }, mover === null ? "" : (number ?? count)),
      who,
      actions,
    );
    return [row, ...plies.flatMap((ply) => [...remarks(ply), ...variations(ply - 1)])];
  });
  return [...remarks(0), ...main, ...variations(table.game.ply)];
}

/** @param {Table} table */
export function moveList(table) {
  const list = h("ol", { "aria-label": "Moves", tabindex: 0 });
  const [banner, steps] = [h("div", { class: "banner" }), h("div", { class: "steps" })];
  const opening = h("p", { class: "opening faint" });
  const scroll = () => {
    const current = list.querySelector("[aria-current]");
    list.scrollTop = current instanceof HTMLElement ? current.offsetTop - list.clientHeight / 2 : 0;
  };
  new ResizeObserver(scroll).observe(list);
  table.onChange(() => {
    const { shown, lines, secret, turn } = table.game;
    const isAtEnd = shown.ply === lines[shown.line].after + lines[shown.line].actions.length;
    refill(list, ...rows(table));
    [opening.textContent, opening.hidden] = [shown.opening, !shown.opening];
    scroll();
    const playOn = () => {
      table.mode = "play";
      return table.command("promote");
    };
    banner.hidden = table.isAtPresent;
    refill(
      banner,
      h("span", {}, shown.line ? "A variation. " : "An earlier position. ", shown.status),
      button("Back to the game", () => table.go({ line: 0, ply: Infinity })),
      !table.isLinked &&
        (secret || turn !== null || !table.entry.offer.hidden) &&
        button("Play on from here", playOn),
      shown.line > 0 &&
        button("Delete the variation", () => table.command("forget"), { icon: "bin", bare: true }),
    );
    refill(
      steps,
      button("First position", () => table.step(-Infinity), {
        icon: "first",
        bare: true,
        key: "Home",
        disabled: !shown.ply,
      }),
      button("Previous action", () => table.step(-1), {
        icon: "back",
        bare: true,
        key: "←",
        disabled: !shown.ply,
      }),
      button("Next action", () => table.step(1), {
        icon: "forward",
        bare: true,
        key: "→",
        disabled: isAtEnd,
      }),
      button("Last position", () => table.step(Infinity), {
        icon: "last",
        bare: true,
        key: "End",
        disabled: isAtEnd,
      }),
    );
  });
  return h("div", { class: "moves" }, opening, list, banner, steps);
}

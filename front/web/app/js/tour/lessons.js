// The lessons as the server gives them, and the address of each step's view.

import { address, get, post, search } from "../api.js";
import { usualSeats } from "../game/setup.js";

/**
 * @typedef {Record<"try" | "answer" | "tree" | "entry" | "from" | "moves" | "tab" | "search" | "rival", string | null>
 *   & { text: string, seats: string[] | null, seed: number | null }} Step
 * @typedef {{ name: string, title: string, summary: string, steps: Step[], error?: string }} Lesson
 * @typedef {{ name: string, step: number }} Stop A place on the tour. Steps count from 1.
 */

/**
 * @param {AbortSignal} signal
 * @returns {Promise<Lesson[]>}
 */
export const lessons = async (signal) => (await get(address("lessons"), signal)).lessons;

/** @param {Stop} stop */
export const linkTo = ({ name, step }) => `#/tour/${encodeURIComponent(name)}${search({ step })}`;

/**
 * Sets up a step's view afresh, and gives its address.
 * @param {Step} step
 * @param {AbortSignal} signal
 */
export async function setUp({ tree, entry, from, moves, seats, seed, tab, rival, ...step }, signal) {
  if (tree !== null) return `#/tree${search({ leaves: tree, search: rival ? "race" : step.search })}`;
  const { id } = await post(address("games"), {
    entry,
    from,
    seed: seed?.toString(),
    actions: moves?.split(/\s+/).filter(Boolean) ?? [],
    seats: seats ?? usualSeats((await get(address("entry", { spec: entry }), signal)).offer),
  });
  return `#/game/${id}${search({ mode: tab, search: step.search, rival })}`;
}

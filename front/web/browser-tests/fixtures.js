// Each test gets a server of its own, and fails if the page writes an error to the console.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { test as base, expect } from "@playwright/test";

const target = resolve(import.meta.dirname, "../../..", process.env.CARGO_TARGET_DIR ?? "target");
export const binary = process.env.KEMPELEN ?? join(target, "debug/kempelen");

class Server {
  folder = mkdtempSync(join(tmpdir(), "kempelen-"));

  async start(...more) {
    const port = this.address ? new URL(this.address).port : "0";
    this.process = spawn(binary, ["web", "--no-open", "--port", port, "--data", this.folder, ...more], {
      env: { ...process.env, KEMPELEN_CACHE: join(target, "cache") },
    });
    this.address = String((await once(this.process.stdout, "data"))[0]).trim();
  }

  async kill() {
    this.process.kill("SIGKILL");
    await once(this.process, "exit");
  }

  async ask(route) {
    return (await fetch(`${this.address}/api/${route}`)).json();
  }
}

export const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  server: async ({}, use) => {
    const server = new Server();
    await server.start();
    await use(server);
    await server.kill();
    rmSync(server.folder, { recursive: true });
  },
  baseURL: ({ server }, use) => use(server.address),
  /** A test that expects errors takes them out. */
  errors: [
    async ({ page }, use) => {
      const errors = [];
      page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
      page.on("pageerror", (error) => errors.push(error.stack));
      await use(errors);
      expect(errors).toEqual([]);
    },
    { auto: true },
  ],
});

export { expect };

export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const actions = (page) => page.locator(".moves .action");
export const status = (page) => page.locator(".play .status");

/** The spot whose label is `name`, or begins with it and a comma. */
export const spot = (page, name) =>
  page.locator(`.spot:not(.echo):is([aria-label="${name}"], [aria-label^="${name},"])`);

/** Opens a link to a game, with people in all its seats unless others are given. */
export async function open(page, entry, moves = "", seats = ["human", "human"]) {
  const query = new URLSearchParams([
    ["entry", entry],
    ["seed", "1"],
    ["moves", moves],
    ...seats.map((seat) => ["seat", seat]),
  ]);
  await page.goto(`/#/open?${query}`);
  await page.waitForURL(/#\/game\//);
  await page.locator(".page").waitFor();
}

export async function drag(page, from, to) {
  await from.hover();
  await page.mouse.down();
  const { x, y, width, height } = await to.boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2, { steps: 6 });
  await page.mouse.up();
}

/** The name and the bytes of the file that a button downloads. */
export async function downloaded(page, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, name).first().click()]);
  return { name: file.suggestedFilename(), bytes: readFileSync(await file.path()) };
}

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { actions, binary, button, downloaded, expect, open, test } from "./fixtures.js";

test("an event is started, watched, stopped and read, and one of its games is reviewed", async ({ page }) => {
  await page.goto("/#/arena");
  await button(page, "New event").click();
  await page.getByLabel("Entry").selectOption("kalah");
  await expect(page.getByLabel("Pits", { exact: false }).first()).toBeVisible();
  await page.getByLabel("Rounds").fill("100000");
  await button(page, "Start").click();
  await expect(page.locator(".glimpse svg")).toBeVisible();
  await expect(page.locator(".cross [data-agents]")).toHaveCount(6);
  await expect(page.locator(".ratings circle")).toHaveCount(3);
  await button(page, "Stop").click();
  await expect(page.getByRole("status").first()).toContainText("Stopped");
  await expect(button(page, "Go on")).toBeVisible();

  await page.locator('[data-agents="0 2"]').click();
  await expect(page.locator(".games li").filter({ hasText: "casual" })).toHaveCount(0);
  expect(String((await downloaded(page, "CSV")).bytes)).toContain("novice");
  await button(page, "Review").first().click();
  await expect(page.locator(".graph")).toBeVisible({ timeout: 60_000 });
  await expect(page.locator(".review table")).toContainText("novice");
});

test("a review marks the blunder, and goes to it", async ({ page }) => {
  await open(page, "tictactoe", "5 2 1 9 4 6 7");
  await button(page, "Review").click();
  await expect(page.locator(".graph circle.blunder")).toHaveCount(1);
  await page.locator(".review button.blunder:enabled").click();
  await expect(page.locator(".review .verdict")).toContainText("2 is a blunder");
  await page.reload();
  await expect(actions(page).nth(1)).toHaveText("2??");
  await expect(page.locator(".moves .variation")).toHaveCount(1);
});

test("a store is opened, and its report needs no server", async ({ page, server }) => {
  const [store, report] = ["a.db", "a.html"].map((name) => join(server.folder, name));
  const words = "match sliding:width=3 best random:name=<img> --games 5".split(" ");
  execFileSync(binary, [...words, "--db", store, "--out", report]);
  await page.goto("/#/arena");
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    button(page, "Open a store").click(),
  ]);
  await chooser.setFiles(store);
  await expect(page.locator(".standings tr").nth(2)).toContainText("<img>");
  await expect(page.locator(".games li")).toHaveCount(10);
  await page.goto(pathToFileURL(report).href);
  await expect(page.locator(".standings tr").nth(1)).toContainText("best");
  await expect(page.locator("details")).toHaveCount(10);
});

test("a training is followed round by round", async ({ page, server }) => {
  const file = join(server.folder, "kalah.weights");
  const train = (games) =>
    execFileSync(binary, ["train", "kalah", "--out", file, "--agent", "best:depth=2", "--games", games]);
  train("200");
  await server.kill();
  await server.start("--training", file);
  await page.goto("/#/arena");
  await page.getByRole("link", { name: "Kalah in training" }).click();
  await expect(page.locator(".chart svg")).toHaveCount(2);
  await expect(page.locator(".weights")).toContainText("having the turn");
  await expect(page.getByRole("status").first()).toContainText("Round 1's champion: +");
  train("400");
  await expect(page.locator(".event")).toContainText("400 games of self-play");
  await expect(page.getByRole("status").first()).toContainText("Round 2's");
  await expect(page.locator(".chart svg")).toHaveCount(3);
});

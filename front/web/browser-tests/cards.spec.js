import { actions, button, expect, open, spot, status, test } from "./fixtures.js";

const DEAL = "N:AKQ2.K32.Q32.432/J43.QJT9.KJ4.K65/T98.A54.AT98.AQJ/765.876.765.T987";

test("two people bid and play from their own links", async ({ page, context, server }) => {
  await server.kill();
  await server.start("--listen", "127.0.0.1:0");
  await open(page, "bridge", DEAL, ["human", "novice", "human", "novice"]);
  await button(page, "Seat links").click();
  const [north, south] = [await context.newPage(), await context.newPage()];
  await north.goto(await page.locator(".links").getByLabel("North").inputValue());
  await south.goto(await page.locator(".links").getByLabel("South").inputValue());
  await expect(spot(south, "A♥")).toBeVisible();
  await expect(spot(south, "A♠")).toHaveCount(0);
  await spot(north, "1NT").click();
  await expect(south.locator(".board")).toContainText("15-17 points");
  await expect(status(south)).toContainText("South to move");
  await spot(south, "3NT").click();
  await button(north, "Pass").click();
  await expect(north.locator(".board")).toContainText("South dummy");
  await spot(north, "8♠").click();
  await expect(actions(south).getByText("8♠")).toBeVisible();
  await button(south, "Resign").click();
  await south.getByRole("dialog").getByRole("button", { name: "Resign" }).click();
  await button(north, "Rematch").click();
  await expect(south).toHaveTitle(/^West/);
});

test("a finished deal has a post-mortem", async ({ page }) => {
  await open(page, "bridge", `${DEAL} pass pass pass pass`, ["human", "novice", "novice", "novice"]);
  await button(page, "Post-mortem").click();
  await expect(page.getByRole("dialog")).toContainText("Par is +990");
});

test("cards are picked and drawn in poker, and the showdown stays", async ({ page }) => {
  await open(page, "draw-poker", "ante ante As Ks Ah Kh 9d 8d 5c 4c 2s 3s check check", ["human", "fair"]);
  for (const card of ["2♠", "9♦"]) await spot(page, card).click();
  await button(page, "Draw").click();
  await expect(spot(page, "9♦")).toHaveCount(0);
  await button(page, "Bet").click();
  await page.getByRole("button", { name: /^(Call|Ante)$/ }).waitFor();
  if (await button(page, "Call").isVisible()) await button(page, "Call").click();
  await expect(button(page, "Ante")).toBeVisible();
  await expect(spot(page, "K♠")).toBeVisible();
});

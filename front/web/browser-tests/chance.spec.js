import { actions, button, expect, open, spot, status, test } from "./fixtures.js";

test("a code is spelt on the board by clicks or keys", async ({ page }) => {
  await open(page, "mastermind", "1223", ["human", "club"]);
  for (const colour of "226") await spot(page, colour).click();
  await expect(page.locator(".spelt")).toHaveText(["2", "2", "6"]);
  await button(page, "Rub out").click();
  for (const colour of "21") await spot(page, colour).click();
  await expect(page.locator(".board")).toContainText("●●○");
  await page.getByLabel("Your guess").pressSequentially("122");
  await expect(page.locator(".spelt")).toHaveCount(3);
  await page.keyboard.type("3\n");
  await expect(status(page)).toContainText("1223 was found in 2 guesses");
});

test("an answer that contradicts another is explained", async ({ page, errors }) => {
  await open(page, "mastermind", "in-mind 1122 0,0 1112", ["knuth", "human"]);
  await spot(page, "1 exact").click();
  await spot(page, "0 misplaced").click();
  await expect(page.getByText("contradicts your answer to guess 1")).toBeVisible();
  errors.length = 0;
});

test("a race is seen before its result is told", async ({ page }) => {
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await open(page, "horse-race", "", ["human"]);
  await spot(page, "2").click();
  await button(page, "Race").click();
  await expect(page.locator(".board")).toContainText("leads from");
  await expect(actions(page)).toHaveCount(1);
  await page.keyboard.press("Space");
  await expect(page.locator(".board")).toContainText(/wins\. You (win|lose)/);
  await expect(actions(page)).toHaveCount(2);
});

test("the sea takes a shot, and the odds stand beside trials", async ({ page }) => {
  await open(page, "ship-hunt:ship=still", "", ["human"]);
  await spot(page, "12,40").click();
  await expect(actions(page)).toHaveText(["12,40"]);
  await open(page, "kuhn", "", ["human", "club"]);
  await button(page, "The odds").click();
  await expect(page.locator(".comparisons td").first()).toHaveText("-0.055556");
  await expect(page.locator(".runs svg").first()).toContainText("Convergence");
});

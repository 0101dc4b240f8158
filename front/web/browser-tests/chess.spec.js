import { actions, button, downloaded, drag, expect, open, spot, status, test } from "./fixtures.js";

test("chess castles by a drag, names its opening, and exports PGN", async ({ page }) => {
  await open(page, "chess", "e4 e5 Nf3 Nc6 Bb5 a6");
  await expect(page.locator(".opening")).toContainText("Ruy Lopez");
  await drag(page, spot(page, "e1"), spot(page, "g1"));
  await expect(actions(page).last()).toHaveText("O-O");
  await button(page, "Share").click();
  expect(String((await downloaded(page, "PGN")).bytes)).toContain("3. Bb5 a6 4. O-O *");
});

test("a promotion asks for its piece", async ({ page }) => {
  await open(page, "chess", "a4 b5 axb5 a6 bxa6 Bb7 axb7 Nc6");
  await spot(page, "b7").click();
  await spot(page, "a8").click();
  await button(page, "Knight").click();
  await expect(actions(page).last()).toHaveText("bxa8=N");
  await expect(status(page)).toHaveText("After bxa8=N: Black to move.");
});

test("an overlay lights the squares of a fork", async ({ page }) => {
  await open(page, "chess:start=fork");
  await page.locator(".tools select").selectOption("forks");
  await expect(page.locator(".legend")).toContainText("both king and queen");
  await expect(page.locator(".tools option").last()).toHaveText("A formula…");
  await open(page, "checkers");
  await expect(page.locator(".tools option")).toHaveText(["No overlay", "worth"]);
});

import { button, expect, test } from "./fixtures.js";

const guide = (page) => page.getByRole("complementary", { name: "Lesson" });
const link = (page, name) => guide(page).getByRole("link", { name, exact: true });

test("the tour leads through every step, and each shows its live view", async ({ page, server }) => {
  const { lessons } = await server.ask("lessons");
  test.setTimeout(20_000 * lessons.length);
  await page.goto("/#/");
  await page.getByRole("link", { name: "Take the tour." }).click();
  await page.getByRole("link", { name: /^Minimax/ }).click();
  for (const { title, steps } of lessons) {
    for (const [index, step] of steps.entries()) {
      await expect(guide(page)).toContainText(`step ${index + 1} of ${steps.length}${title}`);
      await expect(page.locator("main:not([inert]) .page")).toBeVisible();
      if (step.search) await expect(page.locator(".lane")).toHaveCount(step.rival ? 2 : 1);
      else await expect(page.locator(".stage svg").first()).toBeVisible();
      if (step.search && step.entry)
        await expect(page.locator(".lane").first()).toContainText(step.search.split(":")[0]);
      await guide(page).locator(".primary").click();
    }
  }
  await expect(page.locator(".lessons li")).toHaveCount(lessons.length);
  await expect(guide(page)).toBeHidden();
});

test("a step's experiment comes out as its answer says", async ({ page }) => {
  await page.goto("/#/tour/horizon");
  const answers = async (text) => {
    await page.locator(".transport").getByRole("slider").press("End");
    await expect(page.locator(".lane")).toContainText(text, { timeout: 500 });
  };
  await expect(() => answers("its answer is Qxe5+ (+8 pawns)")).toPass();
  await page.getByText("Switches", { exact: true }).last().click();
  await page.getByRole("checkbox", { name: /^Quiescence/ }).check();
  await expect(() => answers("(+7 pawns)")).toPass();
  await expect(guide(page).getByText("leaves the pawn alone")).toBeHidden();
  await guide(page).getByText("The answer").click();
  await expect(guide(page).getByText("leaves the pawn alone")).toBeVisible();
});

test("the Monte Carlo lesson's search finds the centre, as its answer says", async ({ page }) => {
  await page.goto("/#/tour/monte-carlo?step=2");
  await page.locator(".lane").waitFor();
  await page.keyboard.press("End");
  await expect(page.locator(".lane")).toContainText("its answer is 5");
});

test("a lesson stays through a rematch, a reload and the back button, and fits a phone", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await page.goto("/#/tour/matchboxes");
  await button(page, "Resign").click();
  await page.getByRole("dialog").getByRole("button", { name: "Resign" }).click();
  await button(page, "Rematch").click();
  await expect(button(page, "Resign")).toBeVisible();
  await page.reload();
  await link(page, "Next").click();
  await expect(guide(page)).toContainText("step 2 of 2");
  await page.waitForURL(/#\/game\//);
  await page.goBack();
  await expect(guide(page)).toContainText("step 1 of 2");
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  await page.getByRole("link", { name: "Gallery" }).click();
  await expect(guide(page)).toBeHidden();
});

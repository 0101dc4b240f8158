import { actions, button, expect, test } from "./fixtures.js";

test("every entry opens from the gallery, shows its rules and takes an action", async ({ page, server }) => {
  const { entries } = await server.ask("entries");
  test.setTimeout(20_000 * entries.length);
  await page.goto("/#/");
  const links = new Map();
  for (const { name } of entries) {
    const card = page.locator(`[data-entry="${name}"]`);
    await card.scrollIntoViewIfNeeded();
    await expect(card.locator("svg")).toBeVisible();
    links.set(name, await card.getAttribute("href"));
  }
  for (const { name, kind, title } of entries) {
    await test.step(name, async () => {
      await page.goto(`/${links.get(name)}`);
      await expect(page.getByRole("heading", { level: 1 })).toHaveText(title);
      await button(page, "Rules").click();
      await expect(page.locator(".rules p").first()).toBeVisible();
      await button(page, "Close").click();
      const { offer } = await server.ask(`entry?spec=${name}`);
      if (kind === "maker") {
        const before = page.url();
        await button(page, "Another").click();
        await expect(page).not.toHaveURL(before);
        await expect(page.locator(".easel svg").first()).toBeVisible();
      } else if (offer.plane) {
        await button(page, "One step").click();
        await expect(page.locator(".figures dd").first()).toHaveText("1");
      } else if (kind === "model" && !offer.picked) {
        const step = page.locator(".transport output");
        if ((await step.textContent()) === "step 0") await button(page, "One step").click();
        await expect(step).not.toHaveText("step 0");
      } else {
        if (kind !== "model") await button(page, "Play").click();
        const target = page.locator(".spot.target:not(.echo, .picked), .choices .primary").first();
        await target.waitFor();
        const before = await actions(page).count();
        // One key, pressed again and again, spells no word.
        const isSpelt = await page.locator(".asks .word").isVisible();
        if (isSpelt) await button(page, "Hint").click();
        await expect(async () => {
          await (isSpelt ? button(page, "Play it") : target).click({ timeout: 1000 });
          await expect(actions(page).nth(before)).toBeVisible({ timeout: 1000 });
        }).toPass();
      }
    });
  }
});

test("the gallery is searched, and fits a phone in the dark", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 740 });
  await page.goto("/");
  await button(page, "Light or dark").click();
  await page.reload();
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(22, 21, 18)");
  await page.getByRole("searchbox").fill("TORUS stones");
  await expect(page.locator(".entry")).toHaveCount(1);
  await page.keyboard.press("Enter");
  for (const mode of ["Analyse", "Open the doors", "Edit", "Play"]) {
    await button(page, mode).click();
    await expect(button(page, mode)).toHaveAttribute("aria-pressed", "true");
    if (mode === "Open the doors") await page.locator(".tree svg").waitFor();
    expect(await page.evaluate(() => document.documentElement.scrollWidth), mode).toBe(360);
  }
});

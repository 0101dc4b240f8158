import { actions, button, downloaded, expect, open, test } from "./fixtures.js";

test("pong follows the keys and the pointer in real time, and is there after a reload", async ({ page }) => {
  await page.goto("/#/new/pong");
  const bat = page.locator('.picture rect[fill="#56b4e9"]');
  await expect(bat).toHaveAttribute("y", "205");
  await page.keyboard.press("Space");
  await page.keyboard.down("ArrowUp");
  await expect(bat).toHaveAttribute("y", "0");
  await page.keyboard.up("ArrowUp");
  const court = await page.locator(".picture").boundingBox();
  await page.mouse.move(court.x + 100, court.y + court.height - 2);
  await expect(bat).toHaveAttribute("y", "410");
  await page.keyboard.press("Space");
  await expect(page.locator(".side .status")).toHaveText("Paused.");
  const step = await page.locator(".transport output").textContent();
  await page.reload();
  await expect(page.locator(".transport output")).toHaveText(step);
  await page.getByRole("slider", { name: "Step" }).fill("0");
  await expect(bat).toHaveAttribute("y", "205");
});

test("a model runs again when a parameter changes, and takes controls or an autopilot", async ({ page }) => {
  await page.goto("/#/new/populations");
  await expect(page.locator(".plots svg").first()).toContainText("predators (Euler)");
  await page.getByRole("combobox", { name: /^System/ }).selectOption("species");
  await expect(page.getByRole("heading", { name: "Controls" })).toBeVisible();
  await page
    .getByRole("slider", { name: /slider$/ })
    .first()
    .fill("100");
  await button(page, "One step").click();
  await expect(page.locator(".gauges div", { hasText: "caught" }).locator("dd")).not.toHaveText("0");
  await button(page, "Autopilot").click();
  await button(page, "Run").click();
  await expect(page.locator(".transport output")).toHaveText(/step ([3-9]|\d\d)/);
});

test("a labyrinth follows its form, grows on the screen, and downloads", async ({ page }) => {
  await page.goto("/#/make?spec=labyrinth:width=4&seed=5");
  await page.getByRole("spinbutton", { name: /^Height/ }).fill("3");
  await page.keyboard.press("Tab");
  await expect(page.locator(".transport output")).toHaveText("11 of 11");
  await expect(page).toHaveURL(/width%3D4%2Cheight%3D3&seed=5/);
  await button(page, "To the start").click();
  await expect(page.locator('.picture rect[fill="#b0b8c4"]')).toHaveCount(3);
  await button(page, "Play or pause").click();
  await expect(page.locator('.picture rect[fill="#b0b8c4"]')).toHaveCount(0);
  expect(String((await downloaded(page, "MAP")).bytes)).toMatch(/^type octile\nheight 7\nwidth 9\n/);
});

test("a year is refused, hinted and played, and the run downloads as CSV", async ({ page, errors }) => {
  await open(page, "hamurabi", "", ["human"]);
  await page.getByRole("spinbutton", { name: /^Feed/ }).fill("2800");
  await button(page, "End the year").click();
  await expect(page.getByText("plant must be from 0 to 1,")).toBeVisible();
  errors.length = 0;
  await button(page, "Hint").click();
  await expect(page.locator(".steering .advice")).toContainText("imagined reigns");
  await button(page, "End the year").click();
  await expect(page.locator(".transport output")).toHaveText("step 1");
  await button(page, "Share").click();
  const { bytes } = await downloaded(page, "CSV");
  expect(String(bytes).trim().split("\n")).toHaveLength(3);
});

test("a remark is typed, and stays text", async ({ page }) => {
  await open(page, "small-talk", "", ["human"]);
  await page.getByRole("textbox", { name: /^Remark/ }).fill("<b>Fog</b>, again");
  await page.keyboard.press("Enter");
  await expect(page.locator(".easel")).toContainText("<b>Fog</b>, again");
  await expect(page.locator(".easel")).toContainText("December 1952");
});

test("the starship takes clicks and typed commands", async ({ page }) => {
  await open(page, "star-trek:enemies=1", "", ["human"]);
  await page.getByRole("textbox").fill("she 700");
  await page.keyboard.press("Enter");
  await expect(page.getByText("The shields are at 700.").first()).toBeVisible();
  await page.locator('.spot.target[aria-label^="quadrant"]').first().click();
  await expect(actions(page).nth(1)).toContainText("warp");
});

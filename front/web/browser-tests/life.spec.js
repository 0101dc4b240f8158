import { actions, button, downloaded, expect, open, spot, test } from "./fixtures.js";

const figure = (page, name) => page.locator(`[data-figure="${name}"] dd`);
const canvas = (page) => page.locator(".window canvas");

test("cells are drawn, stamped, run and asked their fate, and are there after a reload", async ({ page }) => {
  await open(page, "life:pattern=empty", "", ["human"]);
  await expect(figure(page, "population")).toHaveText("0");
  const [{ x, y }, dot] = [await canvas(page).boundingBox(), await page.locator(".scale").textContent()];
  await page.mouse.move(x + 100, y + 100);
  await page.mouse.down();
  await page.mouse.move(x + 100 + 2 * Number.parseInt(dot, 10), y + 100);
  await page.mouse.up();
  await expect(figure(page, "population")).toHaveText("3");
  const [, green] = await canvas(page).evaluate((it) => [
    ...it.getContext("2d").getImageData(100, 100, 2, 2).data,
  ]);
  expect(green).toBeGreaterThan(20);
  await page.getByRole("combobox", { name: "Take a pattern" }).selectOption("glider");
  await button(page, "Turn").click();
  await page.keyboard.press("Enter");
  await expect(figure(page, "population")).toHaveText("8");
  await page.keyboard.press("t");
  await expect(page.locator(".findings li")).toHaveText(["1 blinker", "1 glider"]);
  await page.keyboard.press("Space");
  await expect(figure(page, "generation")).toHaveText(/\d\d/);
  await button(page, "Share").click();
  await expect(button(page, "Run")).toBeVisible();
  const generation = await figure(page, "generation").textContent();
  expect(String((await downloaded(page, "RLE")).bytes)).toContain(`Gen=${generation}\n`);
  await page.reload();
  await expect(figure(page, "generation")).toHaveText(generation);
  await button(page, "Back to the start").click();
  await expect(figure(page, "generation")).toHaveText("0");
  await expect(figure(page, "population")).toHaveText("8");
});

test("a billion cells take no more than the window's dots", async ({ page }) => {
  const sizes = [];
  page.on("websocket", (socket) => socket.on("framereceived", ({ payload }) => sizes.push(payload.length)));
  await open(page, "life:pattern=gosper-gun", "", ["human"]);
  await page.getByRole("combobox", { name: "Length of a jump" }).selectOption("40");
  await button(page, "Jump").click();
  await expect(figure(page, "generation")).toHaveText("1,099,511,627,776");
  await expect(figure(page, "population")).toHaveText(/^183,251,93\d,\d{3}$/);
  await button(page, "Fit it all").click();
  await expect(page.locator(".scale")).toHaveText("2²⁹ cells to a pixel");
  await canvas(page).hover();
  await page.mouse.wheel(0, -100);
  await expect(page.locator(".scale")).toHaveText("2²⁸ cells to a pixel");
  const { width, height } = await canvas(page).boundingBox();
  expect(Math.max(...sizes)).toBeLessThanOrEqual((width + 1) * (height + 1));
});

test("a pasted pattern brings its rule, and a bad one is refused", async ({ page }) => {
  await open(page, "life:pattern=empty", "", ["human"]);
  const paste = async (text) => {
    await button(page, "Paste…").click();
    await page.getByRole("textbox", { name: "The pattern's text" }).fill(text);
    await button(page, "Take it").click();
  };
  await paste("x = 1, y = 1, rule = <b>Wires</b>\no!");
  await expect(page.locator(".complaint")).toContainText("<b>Wires</b>");
  await paste("x = 2, y = 1, rule = B2/S\n2o!");
  await expect(page.locator(".title")).toContainText("B2/S");
  await page.keyboard.press("n");
  await expect(figure(page, "population")).toHaveText("4");
  await page.getByRole("combobox", { name: /^Engine/ }).selectOption("hashlife");
  await expect(page.locator(".title")).toContainText("B2/S by hashlife");
  await expect(figure(page, "population")).toHaveText("4");
  await page.getByRole("combobox", { name: /^Pattern/ }).selectOption("acorn");
  await expect(figure(page, "population")).toHaveText("7");
});

test("beads run by themselves, and many runs stand beside the theory", async ({ page }) => {
  await open(page, "beads:rule=equilibrium", "", ["human"]);
  await expect(page.locator(".transport output")).toHaveText(/step [1-9]/);
  await button(page, "Many runs").click();
  await expect(page.locator(".runs")).toContainText("theory: mean 32, variance 16");
  await expect(page.locator(".runs svg")).toContainText("1000 runs");
});

test("a chain is folded by clicking, with the best fold as a hint", async ({ page }) => {
  await open(page, "rna:chain=RYRRRBG,rounds=0", "", ["human"]);
  await spot(page, "7").click();
  await spot(page, "1").click();
  await expect(actions(page)).toHaveText(["1-7"]);
  await button(page, "Hint").click();
  await expect(page.locator(".reasons").first()).toContainText("The best fold scores 5");
});

import { actions, button, drag, expect, open, spot, status, test } from "./fixtures.js";

test("a whole game of KTOR is played by clicks against an agent", async ({ page }) => {
  await page.goto("/#/new/ktor");
  await button(page, "New game").click();
  const dialog = page.getByRole("dialog");
  await dialog.getByRole("spinbutton", { name: /^Size/ }).fill("5");
  await dialog.getByLabel("Seed").fill("3");
  await dialog.getByRole("combobox", { name: "White" }).selectOption("casual");
  await button(page, "Start").click();
  await expect(page.locator(".spot:not(.echo)")).toHaveCount(25);
  for (;;) {
    await expect(status(page)).toHaveText(/Black to move|wins|Drawn/);
    if (!(await status(page).textContent()).includes("to move")) break;
    const before = await actions(page).count();
    const empty = page.locator('.spot.target:not(.echo, [aria-label*=","])');
    await ((await empty.count()) ? empty.first() : button(page, "End")).click();
    await expect(actions(page).nth(before)).toBeAttached();
  }
  await expect(status(page)).toHaveText(/White wins: .*\d/);
  await button(page, "Rematch").click();
  await expect(page.getByLabel("Who plays Black")).toHaveValue("casual");
});

test("a turn has several steps, which are dragged and taken back, on a torus that pans", async ({ page }) => {
  await open(page, "ktor:size=7", "a1 end d4 d5 end");
  await expect(page.locator(".echo")).toHaveCount(32);
  await spot(page, "a1").click();
  await expect(page.locator(".spot.target:not(.echo)")).toHaveCount(4);
  await page.keyboard.press("Escape");
  await drag(page, spot(page, "a1"), spot(page, "b1"));
  await spot(page, "c3").click();
  await expect(actions(page)).toHaveText(["a1", "end", "d4", "d5", "end", "a1-b1", "c3"]);
  await button(page, "Take back").click();
  await expect(spot(page, "c3")).toHaveAttribute("aria-label", "c3");
  await expect(spot(page, "b1")).toHaveAttribute("aria-label", "b1, Black");

  const first = page.locator(".spot:not(.echo)").first();
  await drag(page, spot(page, "f6"), spot(page, "e6"));
  await expect(first).toHaveAttribute("aria-label", "b7");
  await page.keyboard.press("f");
  await expect(first).toHaveAttribute("aria-label", "f1");
  await expect(actions(page)).toHaveCount(6);
});

test("the keyboard alone plays, takes a hint and moves through the game", async ({ page }) => {
  await open(page, "tictactoe");
  await page.getByRole("application").focus();
  await page.keyboard.press("Enter");
  await expect(status(page)).toContainText("After 5: O to move");
  for (const key of ["ArrowUp", "Enter"]) await page.keyboard.press(key);
  await page.getByLabel("Type an action").fill("1 3");
  await page.keyboard.press("Enter");
  await expect(actions(page)).toHaveText(["5", "2", "1", "3"]);
  await page.getByLabel("Type an action").blur();
  await page.keyboard.press("h");
  await expect(page.locator(".advice")).toContainText("9 (a win)");
  await button(page, "Play it").click();
  await expect(status(page)).toContainText("X wins");
  await page.keyboard.press("Home");
  await expect(page.locator(".piece")).toHaveCount(0);
});

test("analysis values the actions and explains itself, and its lines become variations", async ({
  page,
  server,
}) => {
  await open(page, "kalah", "3 6");
  await button(page, "Analyse").click();
  await page.getByLabel("Time").selectOption("55s");
  await expect(page.locator(".lines li")).toHaveCount(3);
  await expect(page.locator(".badge")).toHaveCount(3);
  await expect(page.locator(".terms")).toContainText("Stores");
  await expect(page.getByRole("meter")).not.toHaveAttribute("aria-valuenow", "0.00");
  await page.keyboard.press("ArrowLeft");
  await expect(page.locator(".analysis .effort")).toContainText("For South");
  await spot(page, "1, South").click();
  await expect(page.locator(".variation .action")).toHaveText(["1"]);
  await button(page, "Play on from here").click();
  await expect(page.locator(".variation .action")).toHaveText(["6"]);
  await expect.poll(async () => (await server.ask("status")).searches).toBe(0);
});

test("the editor sets up a position, and says what is wrong with a bad one", async ({ page }) => {
  await open(page, "tictactoe");
  await button(page, "Edit").click();
  await expect(page.getByLabel("Position", { exact: true })).not.toBeEmpty();
  await drag(page, spot(page, "1"), spot(page, "2"));
  await expect(page.locator(".editor .fault")).toBeVisible();
  await expect(button(page, "Play from this position")).toBeDisabled();
  await page.keyboard.press("2");
  await spot(page, "5").click();
  await button(page, "Play from this position").click();
  await expect(status(page)).toHaveText("O to move.");
  await expect(page.locator(".piece")).toHaveCount(3);
});

test("games end by agreement, by resignation and on time", async ({ page, request }) => {
  await open(page, "tictactoe", "", ["human", "best"]);
  await button(page, "Offer a draw").click();
  await expect(status(page)).toContainText("Drawn: the players agreed");

  await open(page, "kalah");
  await button(page, "Resign").click();
  await button(page.getByRole("dialog"), "Resign").click();
  await expect(status(page)).toContainText("North wins: South resigned");

  const data = { entry: "tictactoe", seats: ["human", "human"], clock: "1.5+0" };
  await page.goto(`/#/game/${(await (await request.post("/api/games", { data })).json()).id}`);
  await expect(page.getByRole("timer")).toHaveText(["0:01.5", "0:01.5"]);
  await spot(page, "5").click();
  await expect(status(page)).toContainText("X wins: O ran out of time");
});

test("people who share a screen see only their own cards", async ({ page }) => {
  await open(page, "kuhn", "K J");
  const cards = page.locator(".piece");
  await expect(page.getByRole("application")).toBeHidden();
  await button(page, "I am Opener").click();
  await expect(cards).toHaveText(["", /K/]);
  await button(page, "Bet").click();
  await expect(page.getByRole("application")).toBeHidden();
  await button(page, "I am Dealer").click();
  await expect(cards).toHaveText(["", /J/]);
  await button(page, "Call").click();
  await expect(status(page)).toContainText("the king beats the jack");
});

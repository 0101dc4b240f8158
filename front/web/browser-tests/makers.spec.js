import { button, downloaded, expect, test } from "./fixtures.js";

const step = (page) => page.locator(".transport output");

test("a grammar is written in the page, and a picture is opened from a file", async ({ page, errors }) => {
  await page.goto("/#/make?spec=report&seed=1");
  const write = async (phrase) => {
    await page.locator(".enclosure button", { hasText: "Write…" }).click();
    await page.getByLabel("Your text").fill(`[[sentence]]\nshape = "{a}."\n[classes]\na = ["${phrase}"]`);
    await button(page, "Use it").click();
  };
  await write("{a}");
  await expect(page.getByRole("alert")).toContainText("the grammar loops");
  expect(errors.splice(0)).toEqual([expect.stringContaining("400")]);
  await write("<i>all is well");
  await expect(page.locator(".easel text").first()).toContainText("<I>all is well.");
  expect((await downloaded(page, "Pages to print")).bytes.toString()).toContain("&lt;I&gt;all is well.");
  await page.locator('.enclosure [aria-label="Take the file away"]').click();
  await expect(page.locator(".easel")).toContainText("Members of the Board");

  const buffer = await page.screenshot({ clip: { x: 0, y: 0, width: 400, height: 100 } });
  await page.goto("/#/make?spec=picture&seed=1");
  await expect(page.locator(".gauges")).toContainText("height58");
  await page.locator(".enclosure input").setInputFiles({ name: "wide.png", mimeType: "image/png", buffer });
  await expect(page.locator(".gauges")).toContainText("height12");
});

test("a tune is heard in time with its score, and a film runs by itself", async ({ page }) => {
  await page.addInitScript(() => {
    const start = OscillatorNode.prototype.start;
    window.heard = [];
    OscillatorNode.prototype.start = function (when) {
      window.heard.push(this.frequency.value);
      start.call(this, when);
    };
  });
  await page.goto(`/#/make?spec=${encodeURIComponent("music:notes=A4/8 A5 R/1~1~1~1~1~1~1~1 A3")}`);
  await button(page, "Listen").click();
  await expect(step(page)).toHaveText("2 of 4");
  expect(await page.evaluate(() => window.heard)).toEqual([440, 880]);
  expect((await downloaded(page, "MIDI")).bytes.toString("latin1", 0, 4)).toBe("MThd");

  await page.emulateMedia({ reducedMotion: "no-preference" });
  await page.goto("/#/make?spec=animation");
  await expect(step(page)).toHaveText(/^[1-9]\d of 199/);
  const svg = (await downloaded(page, "SVG")).bytes.toString();
  await page.goto("about:blank");
  await page.setContent(svg);
  const fillAt = (second) =>
    page.evaluate((second) => {
      document.querySelector("svg").pauseAnimations();
      document.querySelector("svg").setCurrentTime(second);
      return getComputedStyle([...document.querySelectorAll("polygon")].at(-1)).fill;
    }, second);
  expect([await fillAt(0), await fillAt(4.8)]).toEqual(["rgb(239, 71, 111)", "rgb(6, 214, 160)"]);
});

// Dragging, sounds, and working on the analysis board: by touch, with a mouse, and with keys.

import type { Page } from "@playwright/test";
import { DESK, expect, PHONE, type Tab, test } from "./support";
import { middle } from "./support/tab";

const DEVICES = [
  ["touch", { ...PHONE, viewport: { width: 390, height: 720 } }],
  ["mouse", DESK],
] as const;

/** Two people, with Blue to move. */
async function startGame(tab: Tab): Promise<void> {
  await tab.open("#e2e8");
  await tab.keys("p");
  await tab.press("Person");
}

/** Gives a function that says how many notes and vibrations have begun since it was last asked. */
async function listenTo(page: Page): Promise<() => Promise<number[]>> {
  await page.addInitScript(() => {
    const counts = { notes: 0, buzzes: 0 };
    Object.assign(window, { counts });
    OscillatorNode.prototype.start = () => void (counts.notes += 1);
    OscillatorNode.prototype.stop = () => undefined;
    navigator.vibrate = () => (counts.buzzes += 1) > 0;
  });
  return () =>
    page.evaluate(() => {
      const { counts } = window as unknown as { counts: { notes: number; buzzes: number } };
      const heard = [counts.notes, counts.buzzes];
      counts.notes = counts.buzzes = 0;
      return heard;
    });
}

for (const [by, device] of DEVICES) {
  test.describe(`by ${by}`, () => {
    test.use(device);

    test("the pawn is dragged to a dot, and no other stroke moves it", async ({ tab, page }) => {
      await startGame(tab);
      const [pawn, dot] = [await tab.pixel(4.5, 7.5), await tab.pixel(4.5, 6.5)];
      await tab.drag(by, pawn, await tab.pixel(4.5, 4.5), () =>
        expect(page.locator(".lifted")).toBeVisible(),
      );
      await tab.drag(by, await tab.pixel(2.5, 6.5), dot);
      await tab.drag(by, await tab.pixel(4.5, 1.5), await tab.pixel(4.5, 2.5));
      await (by === "touch" ? page.touchscreen.tap(...pawn) : page.mouse.click(...pawn));
      await expect(page.locator(".Refusal, .lifted")).toHaveCount(0);
      await expect(tab.moves).toHaveText(["e2", "e8"]);
      await tab.drag(by, pawn, dot);
      await expect(tab.moves).toHaveText(["e2", "e8", "e3"]);
      if (by === "touch")
        expect((await middle(tab.moves.last()))[1]).toBeLessThan((await tab.pixel(0, 0))[1]);
    });

    test("a wall is dragged from one's own rack to a preview", async ({ tab, page }) => {
      await startGame(tab);
      const [own, other] = [page.locator(".side.Blue .rack"), page.locator(".side.Orange .rack")];
      const crossing = await tab.pixel(4, 6);
      await tab.drag(by, await middle(other), crossing);
      await expect(tab.button("Move$")).toHaveAttribute("aria-pressed", "true");
      await tab.drag(by, await middle(own), crossing, () =>
        expect(page.locator(".Preview")).toBeVisible(),
      );
      await expect(tab.notes).toContainText("Confirm places d3h");
      await tab.drag(by, await middle(own), await middle(tab.button("Confirm")), () =>
        expect(page.locator(".carried")).toBeVisible(),
      );
      await expect(page.locator(".Preview")).toHaveCount(0);
      await tab.drag(by, await middle(own), crossing);
      await tab.press("Rotate", "Confirm");
      await expect(tab.moves).toHaveText(["e2", "e8", "d3v"]);
    });

    test("a line is entered at any move, commented, flipped and nested", async ({ tab, page }) => {
      await tab.open("#..e5-a9.0-0.1");
      await expect(page.getByRole("meter")).toHaveText("Blue 100%");
      await page.locator(".continuation button").nth(1).click();
      await expect(tab.board).toHaveAccessibleName(/Blue on e7, Orange on a8/);
      await expect(page.getByRole("meter")).toHaveText("Blue 100%");

      const comment = "<b>Run</b>, and do not look back. ".repeat(5).trim();
      await tab.command("Comment");
      await tab.dialog.getByRole("textbox").fill(comment);
      await tab.press("Keep it");
      await page.reload();
      await tab.press("Details");
      await expect(tab.dialog.getByRole("listitem")).toHaveText(comment);
      await tab.press("Close");

      await tab.command("Flip");
      await expect(page.locator(".coordinates")).toHaveText("ihgfedcba123456789");
      await tab.keys("ArrowLeft", "a", "Enter", "Enter", "ArrowLeft", "a", "Enter");
      if (by === "touch") await tab.press("Moves");
      await expect(page.getByRole("img", { name: "with a comment" })).toBeVisible();
      const edges = await page
        .locator(".side-line")
        .evaluateAll((lines) => lines.map((line) => line.getBoundingClientRect()));
      const [outer, inner] = edges;
      expect(inner?.left).toBeGreaterThan(outer?.left ?? Infinity);
      expect(inner?.top).toBeGreaterThan(outer?.top ?? Infinity);
    });

    test("the openings and the past games know how one's games went", async ({ tab, page }) => {
      await tab.open("#e2e8");
      await tab.keys("p");
      await tab.press("Easy");
      await tab.keys("x", "y");
      await tab.press("Menu", "Rated game");
      await tab.keys("x", "y");
      await tab.press("Menu", "Past games");
      await expect(page.locator(".miniature")).toHaveCount(2);
      await tab.press("Any opponent", "Easy$");
      await page.reload();
      await expect(page.locator(".item")).toHaveText([/^Lost against Rival 700 .*-218$/]);
      await tab.press("Any result");
      await expect(page.locator(".item")).toHaveCount(0);
      await tab.press("Back", "Analysis", "Openings");
      await expect(page.locator(".analysis li").first()).toContainText(
        /e2 \d+% played: 0 won, 1 lost/,
      );
    });

    test("a puzzle waits, has a theme, and is refuted on the board", async ({ tab, page }) => {
      await tab.open();
      await tab.press("Puzzles");
      await tab.command("Theme");
      await tab.press("Guard");
      const title = await page.getByRole("heading", { level: 1 }).innerText();
      await page.goto("about:blank");
      await tab.open();
      await tab.press("Puzzles");
      await expect(page.getByRole("heading", { level: 1 })).toHaveText(
        title.replace("Guard", "Puzzle"),
      );
      await tab.step();
      await expect(tab.notes).toContainText(
        /Orange (has \d+ steps? to go|is home).* from 700 to [56]\d\d/,
      );
      await expect(tab.moves.nth(1)).toBeAttached();
      const rating = Number(/(\d+)\.$/.exec(await tab.notes.innerText())?.[1]);
      await expect(page.locator(".side.Blue")).toContainText(`You ${rating} (${rating - 700})`);
    });
  });
}

test("moves, refusals and the end sound, until one switch turns that off", async ({
  tab,
  page,
}) => {
  const heard = await listenTo(page);
  await startGame(tab);
  await heard();
  await tab.step();
  expect(await heard()).toEqual([1, 1]);
  await tab.keys("m", "Enter");
  expect(await heard()).toEqual([2, 1]);
  await tab.keys("7");
  expect(await heard()).toEqual([2, 1]);
  await tab.keys("x", "y");
  expect(await heard()).toEqual([3, 1]);

  await tab.button("Sound").focus();
  await tab.keys("Enter");
  await page.reload();
  await expect(tab.button("Sound")).toHaveAttribute("aria-pressed", "false");
  await tab.keys("n");
  await tab.step();
  await expect(tab.moves).toHaveCount(1);
  expect(await heard()).toEqual([0, 0]);
});

test("a custom game against the rival outlasts a reload, and the rules tell of dragging", async ({
  tab,
  page,
}) => {
  await tab.open();
  await tab.press("Custom game", "Player 2: previous", "Player 2: previous", "Strength: next");
  await page.reload();
  await tab.press("Start");
  await expect(page.locator(".side.Orange")).toContainText("Rival 800");
  await tab.keys("g", "ArrowRight", "ArrowRight");
  await expect(page.getByRole("article")).toContainText("drag it from your rack");
});

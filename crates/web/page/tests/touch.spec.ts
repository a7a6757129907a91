import { expect, PHONE, test } from "./support";

test.use(PHONE);

test("a whole game by taps, which counts once", async ({ tab, page }) => {
  await tab.open();
  await tab.button("Against Easy").tap();
  await tab.turn();
  await tab.button("Wall").tap();
  await tab.tap(1, 4);
  await tab.button("Confirm").tap();
  await expect(tab.board).toHaveAccessibleName(/a5h/);
  while (await tab.turn()) await tab.tapAhead();

  const hasWon = (await tab.status.innerText()) === "You won";
  await expect(tab.board).toHaveAccessibleName(hasWon ? /Blue on .9/ : /Orange on .1/);
  await expect(tab.status.locator("svg")).toHaveCount(hasWon ? 1 : 0);

  await page.reload();
  await expect(tab.status).toHaveText(hasWon ? "You won" : "You lost");
  await tab.press("Menu");
  await expect(tab.button("Against Easy")).toContainText(
    hasWon ? "1 won, 0 lost" : "0 won, 1 lost",
  );
  await expect(tab.button("Against Hard")).toContainText("0 won, 0 lost");
});

test("a tap finds the nearest crossing, and the same spot or Rotate turns the wall", async ({
  tab,
}) => {
  await tab.open();
  await tab.press("Two people", "Wall");
  await tab.tap(4.4, 5.6);
  await expect(tab.notes).toContainText("d3h");
  await tab.tap(3.7, 6.3);
  await expect(tab.notes).toContainText("d3v");
  await tab.press("Rotate", "Confirm");
  await expect(tab.board).toHaveAccessibleName(/Walls: d3h\./);
  await expect(tab.button("Move$")).toHaveAttribute("aria-pressed", "true");
});

test("an illegal preview is marked, says why, and cannot be confirmed", async ({ tab, page }) => {
  await tab.open();
  await tab.press("Two people", "Wall");
  await tab.tap(4, 6);
  await tab.press("Confirm", "Wall");
  await tab.tap(5, 6);
  await expect(page.locator(".wall.IllegalPreview path")).toBeVisible();
  await expect(tab.notes).toContainText(/Not e3h: .*overlap/);
  await expect(tab.button("Confirm")).toBeDisabled();
  await tab.button("Confirm").tap({ force: true });
  await expect(tab.moves).toHaveText(["d3h"]);
});

test("the opener alternates between two people, also across a reload", async ({ tab, page }) => {
  await tab.open();
  await tab.press("Two people");
  const first = await tab.status.innerText();
  const second = first === "Blue to move" ? "Orange to move" : "Blue to move";
  for (const opener of [second, first, second]) {
    await tab.command("Resign");
    await tab.press("Orange resigns", "Menu");
    await page.reload();
    await tab.press("Two people");
    await expect(tab.status).toHaveText(opener);
  }
});

test("four seats of people and bots play on a small board", async ({ tab, page }) => {
  await tab.open();
  await tab.press("Custom game", "Players: next", "Board: previous", "Board: previous", "Start");
  await expect(page.locator(".tile:not(.shared)")).toHaveCount(25);
  await expect(page.locator(".pawn")).toHaveCount(4);
  await tab.turn();
  await tab.tapAhead();
  await expect(tab.moves.nth(3)).toBeAttached();
});

test("with hints a decided game gets its notice, and Finish ends it", async ({ tab, page }) => {
  await tab.open("#..e7-a9.0-0.1");
  await tab.command("Play on");
  await tab.press("Person");
  await expect(tab.notes).not.toContainText("decided");
  await tab.press("Hints");
  await expect(page.locator(".route")).toHaveCount(2);
  await expect(tab.notes).toContainText("decided");
  await tab.press("Finish");
  await expect(tab.status).toHaveText("Blue wins");
});

test("the back gesture closes what is on top", async ({ tab, page }) => {
  await tab.open();
  await tab.press("Two people", "More");
  await page.goBack();
  await expect(tab.dialog).toBeHidden();
  await expect(tab.board).toBeVisible();
  await page.goBack();
  await expect(tab.button("Go on")).toBeVisible();
});

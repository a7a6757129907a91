// Taps that nobody meant. Which presses are dropped is tested in `quoridor-controls`; here, that a
// dropped one reaches nothing on the page.

import { expect, PHONE, type Tab, test } from "./support";
import { middle, type Pixel } from "./support/tab";

test.use({ ...PHONE, viewport: { width: 390, height: 720 } });

/**
 * Plays strokes of a finger. Each carries its own time, 120 ms after the one before, so a slow machine
 * makes no difference.
 */
async function strokes(tab: Tab, ...all: Pixel[][]): Promise<void> {
  await tab.glance();
  const browser = await tab.page.context().newCDPSession(tab.page);
  let timestamp = Date.now() / 1000;
  for (const stroke of all) {
    for (const [index, [x, y]] of stroke.entries()) {
      const type = index === 0 ? "touchStart" : "touchMove";
      await browser.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x, y }], timestamp });
    }
    const end = { type: "touchEnd" as const, touchPoints: [], timestamp: timestamp + 0.04 };
    await browser.send("Input.dispatchTouchEvent", end);
    timestamp += 0.12;
  }
  await tab.glance();
}

async function doubleTap(tab: Tab, place: Pixel): Promise<void> {
  await strokes(tab, [place], [place]);
}

test("Confirm twice places a wall, and leaves the next person's pawn", async ({ tab }) => {
  await tab.open();
  await tab.press("Two people", "Wall");
  await tab.tap(4, 6);
  await doubleTap(tab, await middle(tab.button("Confirm")));
  await expect(tab.moves).toHaveText(["d3h"]);
  await strokes(tab, [await middle(tab.button("Confirm"))]);
  await expect(tab.button("Confirm")).toBeDisabled();
  await expect(tab.moves).toHaveText(["d3h"]);
});

test("the cursor waits for a key, and a finger in a groove moves nothing", async ({
  tab,
  page,
}) => {
  await tab.open("#&ply=0");
  await tab.command("Play on");
  await tab.press("Person");
  await expect(page.locator(".cursor")).toBeHidden();
  await tab.tap(4.5, 7.95);
  await tab.keys("Enter");
  await expect(page.locator(".cursor")).toBeVisible();
  await expect(tab.moves).toHaveCount(0);
});

test("closing a question or a sheet twice moves no pawn under it", async ({ tab }) => {
  await tab.open("#e2e8");
  await tab.keys("p", "5");
  const dot = await tab.pixel(3.5, 7.5);
  for (const open of [() => tab.keys("x"), () => tab.press("More")]) {
    await open();
    await doubleTap(tab, await tab.pixel(4.5, 0.5));
    await expect(tab.dialog).toBeHidden();
    await expect(tab.notes).not.toContainText("Not e9");
  }
  await tab.press("Menu");
  await doubleTap(tab, await middle(tab.button("Go on")));
  await expect(tab.notes).toHaveText("");
  await strokes(tab, [dot]);
  await expect(tab.moves).toHaveText(["e2", "e8", "d2"]);
});

test("a double tap neither drops the saved game nor hides a result", async ({ tab }) => {
  await tab.open();
  await tab.press("Two people");
  await tab.open("?seed=7#e2e8");
  await tab.keys("p");
  await doubleTap(tab, await middle(tab.button("Person")));
  await expect(tab.dialog).toContainText("Drop the saved game?");
  await tab.keys("y", "x");
  await doubleTap(tab, await middle(tab.button("Blue resigns")));
  await expect(tab.notes).toContainText("Blue resigned");
});

test("quick taps that are meant all count", async ({ tab }) => {
  await tab.open("#e2e8");
  await tab.keys("p", "5");
  const [wall, confirm] = [await middle(tab.button("Wall")), await middle(tab.button("Confirm"))];
  const crossing = await tab.pixel(1, 8);
  const taps = [await tab.pixel(4.5, 6.5), await tab.pixel(4.5, 2.5), wall, crossing, crossing];
  await strokes(tab, ...[...taps, confirm].map((place) => [place]));
  await expect(tab.moves).toHaveText(["e2", "e8", "e3", "e7", "a1v"]);
});

test("a swipe moves nothing, and a finger that rolls still taps", async ({ tab }) => {
  await tab.open("#&ply=0");
  await tab.keys("p", "5");
  await strokes(tab, [await tab.pixel(1.5, 2.5), await tab.pixel(3.5, 8.5)]);
  await strokes(tab, [await tab.pixel(4.5, 7.8), await tab.pixel(4.5, 8.1)]);
  await expect(tab.moves).toHaveText(["e2"]);
});

// A real update, from the built site of an earlier release in the folder that `EARLIER_SITE` names.

import { readFileSync } from "node:fs";
import { expect, PHONE, type Tab, test } from "../tests/support";
import { filesOf, type Host } from "../tests/support/host";

test.use(PHONE);

/** Lets a person use the earlier site until it is kept offline, and then take the update. */
async function update(tab: Tab, host: Host, use: () => Promise<void>): Promise<void> {
  const present = host.files;
  host.files = filesOf(process.env.EARLIER_SITE ?? "the folder in EARLIER_SITE");
  await tab.open();
  await tab.keptOffline();
  await use();
  const before = await tab.page.locator(".item:not(.Move) .words").allInnerTexts();

  host.files = present;
  await tab.page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await tab.press("Update");
  await expect(tab.page.locator("data")).toHaveAttribute("value", host.version());
  await expect(tab.button("Go on")).toBeVisible();
  expect(await tab.page.locator(".item:not(.Move) .words").allInnerTexts()).toEqual(before);
}

/** Makes a move in the saved game, which writes the present format, and opens the site afresh. */
async function playAndReopen(tab: Tab): Promise<void> {
  await tab.press("Go on");
  await tab.turn();
  await tab.tapAhead();
  await tab.turn();
  const moves = await tab.moves.count();
  await tab.page.goto("about:blank");
  await tab.open("");
  await expect(tab.button("Go on")).toContainText(`${moves} move`);
}

test("all that was played on the earlier site is there", async ({ tab, page, host }) => {
  await update(tab, host, async () => {
    for (const game of ["Rated game", "Against Hard", "Rated game"]) {
      await tab.press(game);
      await tab.keys("x", "y", "Escape");
    }
    await tab.press("Puzzles", "Solution", "Menu", "Two people");
    await tab.tapAhead();
    await tab.press("Menu");
  });
  await playAndReopen(tab);
  await expect(tab.button("Against Hard")).toContainText("0 won, 1 lost");
  await tab.press("Rating");
  await expect(tab.notes).toContainText(/272.* after 2 games.*after 1 puzzle/);
  await tab.press("Back", "Past games");
  await expect(page.locator(".list li")).toHaveCount(3);
});

test("so is a save of format 1 that the earlier site only read", async ({ tab, page, host }) => {
  const fixture = new URL("../../../../fixtures/saves/format-1/mid-game.bin", import.meta.url);
  await update(tab, host, async () => {
    const text = readFileSync(fixture, "base64");
    await page.evaluate((text) => localStorage.setItem("quoridor/save.bin", text), text);
    await tab.open("");
  });
  await playAndReopen(tab);
  await expect(tab.button("Against Hard")).toContainText("0 won, 1 lost");
  await tab.press("Past games");
  await expect(page.locator(".list li")).toHaveCount(1);
});

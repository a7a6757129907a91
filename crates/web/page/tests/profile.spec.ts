// What a person keeps, and how it reaches another device.

import { chromium } from "@playwright/test";
import { chromium as executablePath } from "../scripts/programs.js";
import { DESK, expect, PHONE, Tab, test } from "./support";

test.use(PHONE);

test("an analysis is there when the browser has been closed and opened again", async ({ host }, {
  outputDir,
}) => {
  const visit = async (use: (tab: Tab) => Promise<void>) => {
    const browser = await chromium.launchPersistentContext(outputDir, { ...PHONE, executablePath });
    const tab = new Tab(await browser.newPage(), host.url);
    await tab.open();
    await tab.press("Analysis");
    await use(tab);
    await browser.close();
  };
  await visit(async (tab) => {
    await tab.tap(4.5, 7.5);
    await tab.press("Back");
    await tab.tap(3.5, 8.5);
    await tab.command("Name");
    await tab.page.getByRole("textbox").fill("<b>Two first steps");
    await tab.press("Name it");
  });
  await visit(async (tab) => {
    await tab.press("<b>Two first steps");
    await expect(tab.moves).toHaveText(["e2", "d1"]);
    await tab.command("Share");
    await expect(tab.dialog).toContainText("The link leaves out the other lines and the names.");
  });
});

test("a backup takes everything into an iPhone's app, which says that it starts empty", async ({
  tab,
  page,
  browser,
  host,
}) => {
  await page.addInitScript(() => {
    Object.assign(navigator, { standalone: false });
    navigator.storage.persist = () => {
      document.title = "Asked";
      return Promise.resolve(true);
    };
  });
  await tab.open();
  await expect(page).toHaveTitle("Quoridor");
  await tab.press("Rated game");
  await expect(page).toHaveTitle("Asked");
  await tab.keys("x", "y");
  await tab.press("Menu", "Two people", "Menu", "Move to another device");
  await expect(tab.notes).toContainText("An app on your Home Screen starts empty");
  const backup = await tab.download("Back up");

  const app = new Tab(await browser.newPage(PHONE), host.url);
  await app.page.addInitScript(() => Object.assign(navigator, { standalone: true }));
  await app.open();
  await expect(app.notes).toContainText("This app starts empty");
  await app.press("Move to another device");
  await app.upload("Restore", backup);
  await expect(app.notes).toHaveText("Restored: 1 game, 1 result, the game in progress.");
  await expect(app.button("Rated game")).toContainText("482");
  await app.page.close();
});

test.describe("at a desk in Berlin", () => {
  test.use({ ...DESK, hasTouch: false, isMobile: false, timezoneId: "Europe/Berlin" });

  test("a game has the date of its own day, and its row's Delete means it", async ({ tab }) => {
    await tab.open();
    await tab.press("Past games");
    const game = (ended: string, result: string) => `[Ended "${ended}"] 1. e2 ${result}\n\n`;
    const games = game("2029-07-01T22:30:00Z", "1-0") + game("2029-12-01T22:30:00Z", "0-1");
    await tab.upload("Import", Buffer.from(games));
    await expect(tab.page.locator(".list .detail")).toHaveText([/^1 Dec 2029/, /^2 Jul 2029/]);
    await tab.button("Two people, Blue won").hover();
    await tab.press("Delete Two people, Orange won");
    await expect(tab.dialog).toContainText("Orange won, 1 move, 1 Dec 2029");
  });

  test("in a frame, the page leaves its host's scrolling, focus and history", async ({
    page,
    host,
  }) => {
    const frame = `<iframe src="./#e2e8e3e7" style="display: block; margin-top: 3000px" width="400" height="700">`;
    host.files.set(
      "host.html",
      Buffer.from(
        `<!doctype html><link rel="icon" href="icon.svg"><input autofocus>${frame}</iframe>`,
      ),
    );
    await page.goto(`${host.url}host.html`);
    const entries = await page.evaluate(() => history.length);
    const inside = page.frameLocator("iframe");
    await expect(inside.locator(".entry")).toHaveCount(4);
    await expect(page.locator("input")).toBeFocused();
    expect(await page.evaluate(() => [scrollY, history.length])).toEqual([0, entries]);
    expect(entries).toBe(2);

    await inside.getByRole("button", { name: "Back" }).click();
    await page.keyboard.press("ArrowLeft");
    await expect(inside.locator(".entry[aria-current=true]")).toHaveText("e8");
  });
});

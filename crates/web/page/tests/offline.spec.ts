import { expect, PHONE, test } from "./support";

test.use(PHONE);

test("after one visit the game works without its host", async ({ tab, host }) => {
  await tab.open("");
  await tab.keptOffline();
  host.stop();
  await tab.open("index.html?seed=7");
  await tab.press("Against Hard");
  await tab.turn();
  await tab.tapAhead();
  await expect(tab.status).toHaveText("Blue to move");
  await expect(tab.moves.nth(1)).toBeAttached();
});

test("a new version is offered, and the game survives it", async ({ tab, page, host }) => {
  await tab.open();
  await tab.keptOffline();
  await tab.press("Two people");
  await tab.tapAhead();

  const [old = ""] = await page.evaluate(() => caches.keys());
  host.edit("index.html", (text) => text.replace("<title>Quoridor", "<title>Newer"));
  host.edit("offline.js", (text) => text.replace(old.split(" ").at(-1) ?? "", "newer"));
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await tab.press("Menu", "Update");
  await expect(page).toHaveTitle("Newer");
  await expect(tab.button("Go on")).toContainText("1 move");
  await expect
    .poll(() => page.evaluate(() => caches.keys()))
    .toEqual([expect.stringMatching(/newer$/)]);
});

test("the browser would install it", async ({ tab, page, context }) => {
  await tab.open();
  const browser = await context.newCDPSession(page);
  const { installabilityErrors } = await browser.send("Page.getInstallabilityErrors");
  // A test's window is a private one, where nothing is installed.
  expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);
});

test("a download that fails gets its reason", async ({ page, host }) => {
  host.files.delete(host.named("simd"));
  await page.goto(host.url);
  await expect(page.getByRole("alert")).toContainText("status 404");
});

test("a first visit downloads less than 1.5 MB, compressed", async ({ tab, host }) => {
  await tab.open();
  await tab.keptOffline();
  expect(host.compressedBytes()).toBeLessThan(1_500_000);
});

import { expect, PHONE, test } from "./support";
import { cachedFiles, cacheNames, checkForUpdate, leaveGame } from "./support/offline";

test.use(PHONE);

test("after one visit the game works without its host", async ({ tab, host }) => {
  await tab.open("");
  await tab.keptOffline();
  host.stop();
  await tab.open("index.html?seed=7");
  await tab.press("Against Hard");
  await tab.turn();
  await tab.tapAhead();
  await expect(tab.status).toHaveText("Your turn");
  await expect(tab.moves.nth(1)).toBeAttached();
});

test("a new version is offered, and the game survives it", async ({ tab, page, host }) => {
  await leaveGame(tab);
  host.deploy();
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await tab.press("Update");
  await expect(page).toHaveTitle("Newer");
  await expect(tab.button("Go on")).toContainText("1 move");
  await expect.poll(() => cacheNames(page)).toEqual([expect.stringMatching(/newer$/)]);
});

test("a version that the host has only in part is not cached", async ({ tab, page, host }) => {
  await leaveGame(tab);
  const oldPage = String(host.files.get("index.html"));
  const oldCaches = await cacheNames(page);
  host.deploy();

  const faults: [string, string | undefined][] = [
    ["index.html", oldPage],
    ["index.html", String(host.files.get("index.html")).slice(0, -100)],
    ["main-2.js", undefined],
    ["main-2.js", oldPage],
    [host.named("simd"), "cut short"],
  ];
  for (const [name, text] of faults) {
    const mend = host.spoil(name, text);
    expect(await checkForUpdate(page), name).toBe("redundant");
    expect(await cacheNames(page)).toEqual(oldCaches);
    mend();
  }

  expect(await checkForUpdate(page)).toBe("activated");
  host.stop();
  await tab.press("Update");
  await expect(page).toHaveTitle("Newer");
  await expect(tab.button("Go on")).toContainText("1 move");
});

test("a cache that was emptied, or lost one file, fills again", async ({ tab, page, host }) => {
  await leaveGame(tab);
  const [name = ""] = await cacheNames(page);
  const files = await cachedFiles(page);

  await page.evaluate((name) => caches.delete(name), name);
  await tab.open();
  await expect.poll(() => cachedFiles(page)).toEqual(files);

  const lost = { name, file: host.named("thinker") };
  await page.evaluate(async ({ name, file }) => (await caches.open(name)).delete(file), lost);
  await tab.open();
  await expect.poll(() => cachedFiles(page)).toEqual(files);

  host.stop();
  await tab.open();
  await expect(tab.button("Go on")).toContainText("1 move");
});

test("a cached page whose script is gone gives way to the host's", async ({ tab, page, host }) => {
  await leaveGame(tab);
  const [name = ""] = await cacheNames(page);
  const lost = { name, file: host.named("main", ".js") };
  await page.evaluate(async ({ name, file }) => (await caches.open(name)).delete(file), lost);
  host.deploy();
  await page.reload();
  expect(await page.title()).toBe("Newer");
});

test("a browser that an earlier worker left with a dead page moves on", async ({
  tab,
  page,
  host,
}) => {
  // Version 0.1.0's worker could cache a page without its script, under a name of this form.
  const earlierWorker = `
    const name = "quoridor " + registration.scope + " earlier";
    const dead = new Response("<title>Dead</title>", { headers: { "content-type": "text/html" } });
    oninstall = (event) => event.waitUntil(caches.open(name).then((it) => it.put("./", dead)));
    onactivate = (event) => event.waitUntil(clients.claim());
    onfetch = (event) => event.respondWith(caches.match("./", { cacheName: name }));`;
  const mend = host.spoil("offline.js", earlierWorker);
  await leaveGame(tab);
  await page.reload();
  await expect(page).toHaveTitle("Dead");

  mend();
  await expect(async () => {
    await page.reload();
    await expect(tab.button("Go on")).toContainText("1 move", { timeout: 5000 });
  }).toPass({ timeout: 120_000 });
  expect(await cacheNames(page)).toEqual([expect.stringContaining(host.version())]);
});

test("the browser would install it", async ({ tab, page, context }) => {
  await tab.open();
  const browser = await context.newCDPSession(page);
  const { installabilityErrors } = await browser.send("Page.getInstallabilityErrors");
  // A test's window is a private one, where nothing is installed.
  expect(installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito")).toEqual([]);
});

test("a first visit downloads less than 1.6 MB, compressed", async ({ tab, host }) => {
  await tab.open();
  await tab.keptOffline();
  expect(host.compressedBytes()).toBeLessThan(1_600_000);
});

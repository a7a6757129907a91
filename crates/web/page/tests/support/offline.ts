import { expect, type Page } from "@playwright/test";
import type { Tab } from "./tab";

/** Visits the site until it is kept offline, and leaves a game of one move for the start screen. */
export async function leaveGame(tab: Tab): Promise<void> {
  await tab.open();
  await tab.keptOffline();
  await tab.press("Two people");
  await tab.tapAhead();
  await tab.press("Menu");
  await expect(tab.button("Go on")).toContainText("1 move");
}

export function cacheNames(page: Page): Promise<string[]> {
  return page.evaluate(() => caches.keys());
}

/** The addresses in all caches, sorted. */
export function cachedFiles(page: Page): Promise<string[]> {
  return page.evaluate(async () => {
    const urls = [];
    for (const name of await caches.keys()) {
      const requests = await (await caches.open(name)).keys();
      urls.push(...requests.map(({ url }) => url));
    }
    return urls.sort();
  });
}

/** Has the browser install the host's service worker, and gives the state in which that ends. */
export function checkForUpdate(page: Page): Promise<ServiceWorkerState> {
  return page.evaluate(async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    const worker = registration.installing;
    if (!worker) throw new Error("the host has no new worker");
    while (worker.state !== "activated" && worker.state !== "redundant") {
      await new Promise((resolve) => (worker.onstatechange = resolve));
    }
    return worker.state;
  });
}

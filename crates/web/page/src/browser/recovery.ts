// What happens when the page cannot start: it says why, and tries again with fresh files.
// Nothing here touches `localStorage`, where the save is.

import { cachePrefix } from "../cache";
import { keep, recall } from "./storage";

/** The waits before each try that the page makes by itself. After the last, only the button tries. */
const RETRY_SECONDS = [1, 4, 15, 60, 240];
/** Counts those tries in `sessionStorage`, which outlasts a reload. */
const TRIES_KEY = "quoridor/tries";

/** Replaces the page with the reason, and with a button that calls `onRetry`. */
export function showFailure(reason: string, onRetry: () => void): void {
  const template = document.querySelector<HTMLTemplateElement>("#failure");
  if (!template) return;
  document.body.replaceChildren(template.content.cloneNode(true));
  document.querySelector("[role=alert]")?.append(`Reason: ${reason}.`);
  document.querySelector("button")?.addEventListener("click", onRetry);
}

/** Shows the reason, and loads the page afresh when asked to or after a wait. */
export function recover(reason: string): void {
  showFailure(reason, () => void dropCopies().then(() => location.reload()));
  retryLater();
}

/** Gives a later failure in this tab its own tries. */
export function forgetTries(): void {
  keep("sessionStorage", TRIES_KEY, null);
}

function retryLater(): void {
  const tries = Number(recall("sessionStorage", TRIES_KEY));
  const seconds = RETRY_SECONDS[tries];
  // A page that cannot count its tries would reload for ever.
  const isCounted = keep("sessionStorage", TRIES_KEY, String(tries + 1));
  if (isCounted && seconds !== undefined) setTimeout(() => void retry(), seconds * 1000);
}

/** A reload without the host could put the browser's error page in place of this one. */
async function retry(): Promise<void> {
  if (await dropCopies()) location.reload();
  else retryLater();
}

/**
 * Drops the browser's copies of the site, and says whether it did. While the host is out of reach
 * they stay: nothing could replace them, and they may not be at fault.
 */
async function dropCopies(): Promise<boolean> {
  if (!(await isHostUp())) return false;
  await dropOfflineCopy();
  await refreshHttpCache();
  return true;
}

async function isHostUp(): Promise<boolean> {
  try {
    // The service worker answers only GET, so this reaches the host.
    return (await fetch("./", { method: "HEAD", cache: "no-store" })).ok;
  } catch {
    return false;
  }
}

/** The service worker fills its cache again on the next load. */
async function dropOfflineCopy(): Promise<void> {
  try {
    const prefix = cachePrefix(new URL("./", location.href).href);
    const ours = (await caches.keys()).filter((name) => name.startsWith(prefix));
    await Promise.all(ours.map((name) => caches.delete(name)));
  } catch {
    // There are no caches over plain HTTP or with storage blocked.
  }
}

/** A reload asks the host only for the page itself, and would reuse a bad copy of another file. */
async function refreshHttpCache(): Promise<void> {
  const download = async (url: string) => (await fetch(url, { cache: "reload" })).blob();
  const urls = performance.getEntriesByType("resource").map(({ name }) => name);
  await Promise.allSettled([...new Set(urls)].map(download));
}

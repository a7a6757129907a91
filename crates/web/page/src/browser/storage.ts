// The page's own use of the browser's storage, and how long the browser keeps the profile there.

/** Each tab has a `sessionStorage` of its own, which outlasts a reload. */
type Area = "localStorage" | "sessionStorage";

/** With storage blocked, nothing is there. */
export function recall(area: Area, key: string): string | null {
  try {
    return window[area].getItem(key);
  } catch {
    return null;
  }
}

/** Replaces or removes a value, and says whether it could. One that is refused leaves no older one. */
export function keep(area: Area, key: string, value: string | null): boolean {
  try {
    window[area].removeItem(key);
    if (value !== null) window[area].setItem(key, value);
    return true;
  } catch {
    return false;
  }
}

const { standalone } = navigator as { standalone?: boolean };

/** On an iPhone or an iPad, whether the page runs as the installed app or could be installed. */
export const appleApp = standalone === undefined ? "none" : standalone ? "installed" : "possible";

let hasAsked = false;

/**
 * Asks the browser not to clear the site's storage when it needs room. Firefox puts that question to
 * the person, so it waits until there is something to keep.
 */
export function askToKeepStorage(): void {
  try {
    if (hasAsked || !Object.keys(localStorage).some((key) => key.startsWith("quoridor/"))) return;
    hasAsked = true;
    navigator.storage.persist().catch(() => undefined);
  } catch {
    // Storage is blocked, or the page came over plain HTTP.
    hasAsked = true;
  }
}

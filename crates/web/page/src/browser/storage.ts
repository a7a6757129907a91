// What the page can do, and has to say, about how long the browser keeps the profile.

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

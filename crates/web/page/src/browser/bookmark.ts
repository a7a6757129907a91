// What brings a reloaded tab back to where it was. Each tab has a `sessionStorage` of its own, apart
// from the save.

const KEY = "quoridor/bookmark";

/** Replaces the tab's bookmark. If the browser refuses the new one, the tab has none. */
export function keepBookmark(bookmark: string): void {
  try {
    sessionStorage.removeItem(KEY);
    sessionStorage.setItem(KEY, bookmark);
  } catch {
    // The next load says that it cannot go on where this one was.
  }
}

/** Gives the tab's bookmark, and forgets it. */
export function takeBookmark(): string | null {
  try {
    const bookmark = sessionStorage.getItem(KEY);
    sessionStorage.removeItem(KEY);
    return bookmark;
  } catch {
    return null;
  }
}

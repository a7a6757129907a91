import { isFramed } from "./frame";

/** The state of the history's entry for anything but the start screen. */
const AWAY = { isAway: true };

/**
 * Ties the browser's history to the screens. Away from the start screen there is one more entry,
 * so that a phone's back gesture goes back in the game before it leaves it. In a frame, the history
 * is the host's, and gets no entry.
 */
export class Trail {
  /** Whether the history stands on that further entry. */
  hasEntry = history.state !== null;
  /** Whether the next change of entry is this object's own doing. */
  private isPopping = false;
  private isAway = false;
  private game: string | null = null;

  constructor(
    private readonly open: (link: string) => void,
    private readonly back: () => void,
  ) {
    addEventListener("popstate", () => {
      this.hasEntry = history.state !== null;
      const wasPopping = this.isPopping;
      this.isPopping = false;
      if (this.followLink()) return;
      if (wasPopping || this.hasEntry) this.follow(this.isAway, this.game);
      else this.back();
    });
  }

  /**
   * Adds or leaves the further entry. In a game with a friend its address is the game's link, which
   * people copy from there, or keep as a bookmark.
   */
  follow(isAway: boolean, game: string | null): void {
    const hadGame = location.hash === `#${this.game}`;
    [this.isAway, this.game] = [isAway, game];
    if (isFramed || this.isPopping) return;
    if (isAway && !this.hasEntry) history.pushState(AWAY, "");
    const hash = game === null ? "" : `#${game}`;
    if (hash !== location.hash && (hash || hadGame)) {
      history.replaceState(history.state, "", location.pathname + location.search + hash);
    }
    this.isPopping = this.hasEntry && !isAway;
    this.hasEntry = isAway;
    if (this.isPopping) history.back();
  }

  /**
   * Opens the address's link, and says whether there was one. The link is taken out of the address,
   * where it would outlast the game that it shows.
   */
  followLink(): boolean {
    const link = location.hash.slice(1);
    if (link === "") return false;
    history.replaceState(history.state, "", location.pathname + location.search);
    this.open(link);
    return true;
  }
}

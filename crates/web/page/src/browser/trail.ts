import { type Input, nameOf, type View } from "../view";

/** What brings a reloaded tab back to where it was. */
interface Bookmark {
  input: Input | null;
}

/**
 * Ties the browser's history to the screens. Away from the start screen there is one more entry,
 * so that a phone's back gesture goes back in the game before it leaves it.
 */
export class Trail {
  private bookmark = history.state as Bookmark | null;
  /** The input that leads to the present screen, if one does. */
  private way: Input | null = null;
  /** Whether the next change of entry is this object's own doing. */
  private isPopping = false;
  private isAway = false;

  constructor(
    private readonly send: (input: Input) => void,
    private readonly back: () => void,
  ) {}

  /** Opens the address's link, or goes on where the tab was. Then follows the history. */
  start(): void {
    if (!this.followLink() && this.bookmark?.input) this.open(this.bookmark.input);
    addEventListener("popstate", () => {
      this.bookmark = history.state as Bookmark | null;
      const wasPopping = this.isPopping;
      this.isPopping = false;
      if (this.followLink()) return;
      if (wasPopping || this.bookmark) this.mark(this.isAway, this.way);
      else this.back();
    });
  }

  follow(view: View, hasSheet: boolean): void {
    const { screen, dialog, commands } = view;
    const hasBack = commands.some(({ action }) => nameOf(action) === "Back");
    if ("Game" in screen) this.way = { Action: "Resume" };
    if ("Menu" in screen) this.way = null;
    this.mark(!("Menu" in screen) || hasBack || dialog !== null || hasSheet, this.way);
  }

  /** For when the viewer is about to show something that no link leads to. */
  forget(): void {
    this.way = null;
  }

  private mark(isAway: boolean, input: Input | null): void {
    this.isAway = isAway;
    const bookmark = isAway ? { input } : null;
    if (this.isPopping || JSON.stringify(bookmark) === JSON.stringify(this.bookmark)) return;
    if (!bookmark) {
      this.isPopping = true;
      history.back();
    } else if (this.bookmark) {
      history.replaceState(bookmark, "");
    } else {
      history.pushState(bookmark, "");
    }
    this.bookmark = bookmark;
  }

  /** Takes the link out of the address, where it would outlast the game that it shows. */
  private followLink(): boolean {
    const link = location.hash.slice(1);
    if (link === "") return false;
    history.replaceState(this.bookmark, "", location.pathname + location.search);
    this.open({ Link: link });
    return true;
  }

  private open(input: Input): void {
    this.way = input;
    this.send(input);
  }
}

import type { App } from "quoridor-web";
import { Caller } from "./browser/calls";
import { chooseFile, saveFile } from "./browser/files";
import { Runner } from "./browser/runner";
import { Sound } from "./browser/sound";
import { askToKeepStorage, keep, recall } from "./browser/storage";
import { Trail } from "./browser/trail";
import { reason } from "./reason";
import {
  type Action,
  type Cue,
  type Frame,
  type Input,
  nameOf,
  type Press,
  type Request,
  stageOf,
} from "./view";

/** The dialogs that are the page's own, since they deal with the browser. */
export type Sheet = "more" | "open" | "share";

const MAX_RECORD_MEGABYTES = 10;
const MAX_RECORD_BYTES = MAX_RECORD_MEGABYTES * 1_000_000;
const TOO_LARGE = `A file has at most ${MAX_RECORD_MEGABYTES} MB.`;
const TOAST_MILLISECONDS = 5000;
const TITLE = document.title;

/** What brings a reloaded tab back to where it was. */
const BOOKMARK_KEY = "quoridor/bookmark";
const COMMENT_KEY = "quoridor/comment";

/** Passes inputs to the module, and its frames to the screen, the worker and the history. */
export class Shell {
  frame: Frame;
  sheet: Sheet | undefined;
  /** The text in the sheet that opens a game. It stays until it has been opened. */
  draft = "";
  /** Why that sheet's text or file could not be opened. */
  refusal = "";
  /** The text in the field of a comment, from its first change until it is kept or dropped. */
  comment: string | null = null;
  toast = "";
  hasUpdate = false;
  readonly sound = new Sound();

  private json: string;
  private title = TITLE;
  private toastTimer: number | undefined;
  private tickTimer: number | undefined;
  private readonly runner: Runner;
  private readonly caller = new Caller((answer) => this.send({ Answer: answer }));
  private readonly trail = new Trail(
    (link) => this.send({ Link: link }),
    () => this.back(),
  );

  constructor(
    private readonly app: App,
    spawn: () => Worker,
    private readonly paint: (shell: Shell) => void,
  ) {
    this.json = app.frame();
    this.frame = JSON.parse(this.json) as Frame;
    const done = (result: string) => {
      app.finish(result);
      this.update();
    };
    const failed = (why: string) => {
      app.fail(why);
      this.update();
    };
    this.runner = new Runner(spawn, done, failed);
  }

  /** Opens the address's link, or goes on where the tab was before a reload. */
  start(): void {
    const wasAway = this.trail.hasEntry;
    const [bookmark, comment] = [take(BOOKMARK_KEY), take(COMMENT_KEY)];
    if (!this.trail.followLink() && (wasAway || isReload())) {
      const isRestored = bookmark !== null && this.app.restore(bookmark);
      this.update();
      if (isRestored && comment !== null && this.send({ Action: "Comment" }))
        this.comment = comment;
      if (wasAway && !isRestored) this.say("The page could not go on where it was.");
    }
    this.setHidden(document.hidden);
    this.draw();
  }

  setHidden(isHidden: boolean): void {
    this.send({ Hidden: isHidden });
    this.showTitle();
  }

  /** Saves what can be saved, and keeps the rest for a reload. */
  prepareToLeave(): void {
    this.setHidden(true);
    this.retrySave();
    // If this is refused, the next load says that it cannot go on where this one was.
    keep("sessionStorage", BOOKMARK_KEY, this.app.bookmark());
    keep("sessionStorage", COMMENT_KEY, this.comment);
  }

  retrySave(): void {
    if (this.frame.unsaved) this.send("Refresh");
  }

  /** Says whether a press that was made at that time of the page's clock may act. */
  accept(press: Press, time: number): boolean {
    return this.app.accept(JSON.stringify(press), time);
  }

  /** Says whether the input meant anything. */
  send(input: Input): boolean {
    const taken = this.app.handle(JSON.stringify(input, wellFormed));
    this.update();
    this.carryOut(JSON.parse(this.app.request()) as Request | null);
    return taken;
  }

  act(action: Action): void {
    this.send({ Action: action });
  }

  /** A button's action, which also closes the sheet that the button is on. */
  press(action: Action): void {
    if (this.hasSheet()) this.show(undefined);
    this.act(action);
  }

  paste(text: string): void {
    if (this.sheet === "open") {
      this.draft = text;
      // The text is a game, and not meant for the line in which a move is typed.
      if (typeof stageOf(this.frame.view)?.typed === "string") this.act("Back");
    }
    if (text.length > MAX_RECORD_BYTES) {
      this.refuse(TOO_LARGE);
      return;
    }
    this.send({ Paste: text });
    this.finishOpening();
  }

  async open(file: File): Promise<void> {
    if (file.size > MAX_RECORD_BYTES) {
      this.refuse(TOO_LARGE);
      return;
    }
    try {
      this.app.open(new Uint8Array(await file.arrayBuffer()));
      this.update();
      this.finishOpening();
    } catch (error) {
      this.refuse(`Cannot read ${file.name}: ${reason(error)}`);
    }
  }

  setDraft(text: string): void {
    this.draft = text;
  }

  setComment(text: string): void {
    this.comment = text;
  }

  /** The game on the screen, and what its link lacks of its record, as a sentence. */
  shared() {
    const link = `${location.origin}${location.pathname}#${this.app.link() ?? ""}`;
    return { link, record: this.app.record() ?? "", omissions: this.app.link_omissions() };
  }

  hasSheet(): boolean {
    return this.sheet !== undefined;
  }

  show(sheet: Sheet | undefined): void {
    this.sheet = sheet;
    this.refusal = "";
    this.draw();
  }

  /** Shows a remark of the page's own for a moment. */
  say(text: string): void {
    this.toast = text;
    clearTimeout(this.toastTimer);
    if (text) this.toastTimer = window.setTimeout(() => this.say(""), TOAST_MILLISECONDS);
    this.draw();
  }

  toggleSound(): void {
    this.sound.toggle();
    this.draw();
  }

  offerUpdate(): void {
    this.hasUpdate = true;
    this.draw();
  }

  /** Lets the person choose a file, and opens it. */
  choose(): void {
    chooseFile((file) => void this.open(file));
  }

  private carryOut(request: Request | null): void {
    if (request === "ChooseFile") this.choose();
    else if (request && "Copy" in request) void this.copy(request.Copy);
    else if (request) saveFile(request.SaveFile.name, this.app.take_file());
  }

  /** A page that came over plain HTTP has no clipboard. */
  private async copy(link: string): Promise<void> {
    try {
      await navigator.clipboard.writeText(link);
      this.say("The link is copied.");
    } catch {
      this.show("share");
    }
  }

  private showTitle(): void {
    const title = document.hidden && this.frame.is_own_turn ? `Your turn – ${TITLE}` : TITLE;
    if (title !== this.title) document.title = this.title = title;
  }

  /** Closes the sheet, unless what came from it was refused and can be mended there. */
  private finishOpening(): void {
    const [note] = this.frame.view.notes;
    const isRefused = note?.tone === "Refusal";
    if (isRefused && this.sheet === "open") {
      this.refuse(note.text);
      return;
    }
    if (!isRefused) this.draft = "";
    this.show(undefined);
  }

  private refuse(why: string): void {
    if (this.sheet === "open") {
      this.refusal = why;
      this.draw();
    } else {
      this.show(undefined);
      this.say(why);
    }
  }

  private back(): void {
    if (!this.hasSheet()) this.act("Back");
    this.show(undefined);
  }

  /** Most of a mouse's travel changes nothing, and is not drawn. */
  private update(): void {
    const cue = JSON.parse(this.app.cue()) as Cue | null;
    if (cue) this.sound.play(cue);
    clearTimeout(this.tickTimer);
    const tick = this.app.next_tick();
    if (tick !== undefined) this.tickTimer = window.setTimeout(() => this.send("Tick"), tick);
    const json = this.app.frame();
    if (json === this.json) return;
    this.json = json;
    const before = Object.keys(this.frame.view.screen).join();
    this.frame = JSON.parse(json) as Frame;
    const { screen, dialog } = this.frame.view;
    if (dialog || !(before in screen)) this.sheet = undefined;
    if (typeof stageOf(this.frame.view)?.typed !== "string") this.comment = null;
    this.draw();
  }

  private draw(): void {
    askToKeepStorage();
    this.runner.follow(this.frame.task);
    this.caller.follow(this.frame.calls);
    this.showTitle();
    this.trail.follow(this.isAway(), this.frame.online_game);
    this.app.show(this.sheet, performance.now());
    this.paint(this);
  }

  /** Whether there is anything to go back from. */
  private isAway(): boolean {
    const { screen, dialog, commands } = this.frame.view;
    const hasBack = commands.some(({ action }) => nameOf(action) === "Back");
    return !("Menu" in screen) || hasBack || dialog !== null || this.hasSheet();
  }
}

/** Gives what the tab has kept, and forgets it. */
function take(key: string): string | null {
  const value = recall("sessionStorage", key);
  keep("sessionStorage", key, null);
  return value;
}

function isReload(): boolean {
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return navigation?.type === "reload";
}

/** JavaScript's strings can hold half a character, which Rust's cannot. */
function wellFormed(_key: string, value: unknown): unknown {
  return typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\ufffd") : value;
}

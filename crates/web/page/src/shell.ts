import type { App } from "quoridor-web";
import { Runner } from "./browser/runner";
import { Trail } from "./browser/trail";
import { reason } from "./reason";
import type { Action, Frame, Input } from "./view";

/** The dialogs that are the page's own, since they deal with the browser. */
export type Sheet = "more" | "open" | "share";

const MAX_RECORD_MEGABYTES = 10;
const MAX_RECORD_BYTES = MAX_RECORD_MEGABYTES * 1_000_000;
const TOO_LARGE = `A record has at most ${MAX_RECORD_MEGABYTES} MB.`;
const TOAST_MILLISECONDS = 5000;

/** Passes inputs to the module, and its frames to the screen, the worker and the history. */
export class Shell {
  frame: Frame;
  sheet: Sheet | undefined;
  toast = "";
  hasUpdate = false;

  private json: string;
  private toastTimer: number | undefined;
  private readonly runner: Runner;
  private readonly trail = new Trail(
    (input) => this.send(input),
    () => this.back(),
  );

  constructor(
    private readonly app: App,
    spawn: () => Worker,
    private readonly paint: (shell: Shell) => void,
  ) {
    this.json = app.frame();
    this.frame = JSON.parse(this.json) as Frame;
    this.runner = new Runner(spawn, {
      done: (input) => {
        app.handle(input);
        this.update();
      },
      failed: (why) => {
        app.fail(why);
        this.update();
      },
    });
  }

  start(): void {
    this.trail.start();
    this.draw();
  }

  /** Says whether the input meant anything. */
  send(input: Input): boolean {
    const taken = this.app.handle(JSON.stringify(input, wellFormed));
    this.update();
    return taken;
  }

  act(action: Action): void {
    this.send({ Action: action });
  }

  paste(text: string): void {
    this.trail.forget();
    this.show(undefined);
    if (text.length > MAX_RECORD_BYTES) this.say(TOO_LARGE);
    else this.send({ Paste: text });
  }

  async open(file: File): Promise<void> {
    this.trail.forget();
    this.show(undefined);
    if (file.size > MAX_RECORD_BYTES) {
      this.say(TOO_LARGE);
      return;
    }
    try {
      this.app.open(new Uint8Array(await file.arrayBuffer()));
      this.update();
    } catch (error) {
      this.say(`Cannot read ${file.name}: ${reason(error)}`);
    }
  }

  record(): string {
    return this.app.record() ?? "";
  }

  link(): string {
    return `${location.origin}${location.pathname}#${this.app.link() ?? ""}`;
  }

  hasSheet(): boolean {
    return this.sheet !== undefined;
  }

  show(sheet: Sheet | undefined): void {
    this.sheet = sheet;
    this.draw();
  }

  /** Shows a remark of the page's own for a moment. */
  say(text: string): void {
    this.toast = text;
    clearTimeout(this.toastTimer);
    if (text) this.toastTimer = window.setTimeout(() => this.say(""), TOAST_MILLISECONDS);
    this.draw();
  }

  offerUpdate(): void {
    this.hasUpdate = true;
    this.draw();
  }

  private back(): void {
    if (!this.hasSheet()) this.act("Back");
    this.show(undefined);
  }

  /** Most of a mouse's travel changes nothing, and is not drawn. */
  private update(): void {
    const json = this.app.frame();
    if (json === this.json) return;
    this.json = json;
    const before = Object.keys(this.frame.view.screen).join();
    this.frame = JSON.parse(json) as Frame;
    const { screen, dialog } = this.frame.view;
    if (dialog || !(before in screen)) this.sheet = undefined;
    this.draw();
  }

  private draw(): void {
    this.runner.follow(this.frame.errand);
    this.trail.follow(this.frame.view, this.hasSheet());
    this.paint(this);
  }
}

/** JavaScript's strings can hold half a character, which Rust's cannot. */
function wellFormed(_key: string, value: unknown): unknown {
  return typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\ufffd") : value;
}

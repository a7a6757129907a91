import type { Errand } from "../view";

/** Where a task's end is reported. */
export interface Listener {
  done(input: string): void;
  failed(reason: string): void;
}

/** Keeps a worker running the task that the controls ask for, and no other. */
export class Runner {
  private worker: Worker | undefined;
  private task: string | undefined;
  private isBusy = false;
  private timer: number | undefined;

  constructor(
    private readonly spawn: () => Worker,
    private readonly listener: Listener,
  ) {}

  follow(errand: Errand | null): void {
    if (errand?.task === this.task) return;
    clearTimeout(this.timer);
    // A worker that is thinking reads no messages, so the only way to stop it is to end it.
    if (this.isBusy) this.discard();
    this.task = errand?.task;
    if (errand) this.start(errand);
  }

  private start({ task, pause }: Errand): void {
    const due = performance.now() + pause;
    const report = (send: () => void) => {
      this.timer = window.setTimeout(() => {
        this.task = undefined;
        send();
      }, due - performance.now());
    };
    const fail = (reason: string) => {
      this.discard();
      report(() => this.listener.failed(`the bot broke down: ${reason}`));
    };
    try {
      this.worker ??= this.spawn();
    } catch {
      fail("the browser refuses to run a worker");
      return;
    }
    this.worker.onmessage = ({ data }: MessageEvent<string>) => {
      this.isBusy = false;
      report(() => this.listener.done(data));
    };
    this.worker.onerror = (event) => {
      event.preventDefault();
      fail(event.message || "its worker did not start");
    };
    this.isBusy = true;
    this.worker.postMessage(task);
  }

  private discard(): void {
    if (this.worker) {
      this.worker.onmessage = this.worker.onerror = null;
      this.worker.terminate();
    }
    this.worker = undefined;
    this.isBusy = false;
  }
}

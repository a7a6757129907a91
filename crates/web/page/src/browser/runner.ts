import type { WorkerTask } from "../view";
import type { Order, Progress } from "../workers/messages";

/** Keeps a worker running the task that the controls ask for, and no other. */
export class Runner {
  private worker: Worker | undefined;
  private task: WorkerTask | null = null;
  /** Counts the orders, so that a late answer to an earlier one can be told. */
  private number = 0;
  private isBusy = false;
  private timer: number | undefined;

  constructor(
    private readonly spawn: () => Worker,
    private readonly done: (result: string) => void,
    private readonly failed: (reason: string) => void,
  ) {}

  follow(task: WorkerTask | null): void {
    if (task?.json === this.task?.json) return;
    clearTimeout(this.timer);
    // In a long step a worker reads no messages, so the only way to stop it is to end it.
    if (this.isBusy && !this.task?.has_short_steps) this.discard();
    this.task = task;
    if (task) this.start(task);
    else this.order(undefined);
  }

  private start({ json, pause }: WorkerTask): void {
    const due = performance.now() + pause;
    const report = (isLast: boolean, send: () => void) => {
      clearTimeout(this.timer);
      this.timer = window.setTimeout(() => {
        if (isLast) this.task = null;
        send();
      }, due - performance.now());
    };
    const fail = (reason: string) => {
      this.discard();
      report(true, () => this.failed(`the bot broke down: ${reason}`));
    };
    try {
      this.worker ??= this.spawn();
    } catch {
      fail("the browser refuses to run a worker");
      return;
    }
    this.worker.onmessage = ({ data: { number, result, isLast } }: MessageEvent<Progress>) => {
      if (number !== this.number) return;
      this.isBusy = !isLast;
      if (result !== undefined) report(isLast, () => this.done(result));
    };
    this.worker.onerror = (event) => {
      event.preventDefault();
      fail(event.message || "its worker did not start");
    };
    this.order(json);
  }

  private order(json: string | undefined): void {
    this.number += 1;
    this.isBusy = json !== undefined;
    this.worker?.postMessage({ number: this.number, json } satisfies Order);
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

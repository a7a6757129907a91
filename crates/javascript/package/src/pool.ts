// The workers that all bots and reviews share: up to one for each core, started when needed.

import { bytes } from "embedded:engine";
import { QuoridorError } from "./errors.js";
import type { Reply, Task } from "./messages.js";
import { checkThreads, coreCount } from "./node.js";
import { startThread, type Thread } from "./thread.js";

/** With only one, a long review would hold up every move. */
const MIN_WORKERS = 2;

interface Job {
  task: Task;
  hear: (reply: Reply) => void;
  fail: (error: unknown) => void;
}

interface PooledWorker {
  thread: Thread;
  job?: Job;
}

const workers = new Set<PooledWorker>();
const queue = new Set<Job>();
let compiling: Promise<WebAssembly.Module> | undefined;

/** Does a task in a worker, and gives its result. */
export async function run(
  task: Task,
  signal: AbortSignal | undefined,
  onProgress: ((progress: never) => void) | undefined,
): Promise<unknown> {
  checkThreads();
  signal?.throwIfAborted();
  const module = await (compiling ??= WebAssembly.compile(bytes));
  signal?.throwIfAborted();

  let abort = (): void => undefined;
  const finished = new Promise((resolve, reject: Job["fail"]) => {
    const hear = ({ kind, text }: Reply) => {
      if (kind === "progress") onProgress?.(JSON.parse(text) as never);
      else if (kind === "result") resolve(JSON.parse(text));
      else reject(new QuoridorError(text));
    };
    const job = { task, hear, fail: reject };
    abort = () => cancel(job, signal?.reason, module);
    signal?.addEventListener("abort", abort);
    queue.add(job);
    startJobs(module);
  });
  return finished.finally(() => signal?.removeEventListener("abort", abort));
}

function startJobs(module: WebAssembly.Module): void {
  for (const job of queue) {
    let worker = [...workers].find((worker) => !worker.job);
    if (!worker && workers.size >= Math.max(MIN_WORKERS, coreCount())) return;
    queue.delete(job);
    try {
      worker ??= addWorker(module);
      worker.job = job;
      worker.thread.setBusy(true);
      worker.thread.post({ module, task: job.task });
    } catch (error) {
      cancel(job, error, module);
    }
  }
}

function addWorker(module: WebAssembly.Module): PooledWorker {
  const hear = (reply: Reply) => {
    const { job } = worker;
    if (!job) return;
    try {
      job.hear(reply);
    } catch (error) {
      cancel(job, error, module);
      return;
    }
    if (reply.kind === "progress") return;
    worker.job = undefined;
    worker.thread.setBusy(false);
    startJobs(module);
  };
  const fail = (error: Error) => {
    if (worker.job) cancel(worker.job, error, module);
    workers.delete(worker);
  };
  const worker: PooledWorker = { thread: startThread(hear, fail) };
  workers.add(worker);
  return worker;
}

/** Fails a job. A search cannot be interrupted, so its worker is ended. */
function cancel(job: Job, reason: unknown, module: WebAssembly.Module): void {
  queue.delete(job);
  for (const worker of workers) {
    if (worker.job !== job) continue;
    worker.job = undefined;
    worker.thread.terminate();
    workers.delete(worker);
  }
  job.fail(reason);
  startJobs(module);
}

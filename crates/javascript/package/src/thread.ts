// One worker, with the same handle in a browser and in Node.

import { source } from "embedded-worker";
import type { Reply, Request } from "./messages.js";
import { nodeThreads } from "./node.js";

export interface Thread {
  post(request: Request): void;
  /** Sets whether it keeps Node running. */
  setBusy(isBusy: boolean): void;
  terminate(): void;
}

export function startThread(hear: (reply: Reply) => void, fail: (error: Error) => void): Thread {
  if (nodeThreads) {
    // The program's own flags, such as `--input-type`, are not for this script.
    const worker = new nodeThreads.Worker(source, { eval: true, execArgv: [] });
    worker.on("message", hear).on("error", fail);
    return {
      post: (request) => worker.postMessage(request),
      setBusy: (isBusy) => (isBusy ? worker.ref() : worker.unref()),
      terminate: () => void worker.terminate(),
    };
  }
  const worker = new Worker(scriptUrl());
  worker.onmessage = ({ data }: MessageEvent<Reply>) => hear(data);
  worker.onerror = (event) => {
    fail(new Error(event.message || "the worker did not start; the page must allow blob: workers"));
  };
  return {
    post: (request) => worker.postMessage(request),
    setBusy: () => undefined,
    terminate: () => worker.terminate(),
  };
}

let url: string | undefined;

/** A blob's script may be a worker wherever this package was loaded from. */
function scriptUrl(): string {
  return (url ??= URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
}

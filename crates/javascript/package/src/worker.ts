// The script of a worker, in a browser or in Node. It does one task at a time.

import * as engine from "wasm/engine";
import type { Reply, Request, Task } from "./messages.js";
import { nodeThreads } from "./node.js";

const port = (nodeThreads?.parentPort ?? globalThis) as unknown as MessagePort;

function send(kind: Reply["kind"], text: string): void {
  port.postMessage({ kind, text } satisfies Reply);
}

function run(task: Task): string {
  const listener = { report: (json: string) => send("progress", json) };
  if (task.kind === "review") {
    return engine.review(...task.game, task.bot, task.nodesPerPly, listener);
  }
  return engine.choose(...task.game, task.bot, task.seed, task.earlierMoves, listener);
}

port.addEventListener("message", ({ data }: MessageEvent<Request>) => {
  engine.initSync({ module: data.module });
  try {
    send("result", run(data.task));
  } catch (thrown) {
    if (typeof thrown !== "string") throw thrown;
    send("refusal", thrown);
  }
});

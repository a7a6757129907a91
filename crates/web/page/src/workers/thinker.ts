// Runs tasks. The first message is the compiled module, and each later one a task.

import { initSync, work } from "quoridor-web";

self.onmessage = ({ data }: MessageEvent<WebAssembly.Module | string>) => {
  if (typeof data === "string") self.postMessage(work(data));
  else initSync({ module: data });
};

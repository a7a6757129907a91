// Does tasks a step at a time, and reads its messages between steps.

import { initSync, Thinker } from "quoridor-web";
import type { Order, Progress } from "./messages";

let thinker: Thinker | undefined;
let nextStep: number | undefined;

self.onmessage = ({ data }: MessageEvent<WebAssembly.Module | Order>) => {
  if (data instanceof WebAssembly.Module) {
    initSync({ module: data });
    thinker = new Thinker();
    return;
  }
  clearTimeout(nextStep);
  if (!thinker || data.json === undefined) return;
  thinker.start(data.json);
  stepSoon(thinker, data.number);
};

/** A timer lets waiting messages go first, so that no step is spent on an order that is stale. */
function stepSoon(thinker: Thinker, number: number): void {
  nextStep = setTimeout(() => {
    const result = thinker.step();
    const progress: Progress = { number, result, isLast: !thinker.isBusy() };
    self.postMessage(progress);
    if (!progress.isLast) stepSoon(thinker, number);
  });
}

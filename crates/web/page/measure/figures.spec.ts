// The figures of docs/web.md. It needs the site, and a release build of the `quoridor` command.

import type { Order, Progress } from "../src/workers/messages";
import { DESK, expect, test } from "../tests/support";
import { quoridor } from "../tests/support/terminal";

const MOVES = ["e2", "e8", "e3", "e7", "e4", "e6", "d3h", "c6h"];
const TRIES = 3;

interface Search {
  nodes: number;
  milliseconds: number;
}

/** Notes how long each task takes from the page to the worker and back. */
function timeWorkers(): void {
  window.Worker = class extends Worker {
    override postMessage(message: unknown): void {
      const began = performance.now();
      const note = ({ data }: MessageEvent<Progress>) => {
        const nodes = Number(/"nodes":(\d+)/.exec(data.result ?? "")?.[1]);
        console.info(JSON.stringify({ nodes, milliseconds: performance.now() - began }));
      };
      if ((message as Order).json) this.addEventListener("message", note, { once: true });
      super.postMessage(message);
    }
  };
}

/** The whole command, less the time of one that does not search. */
function native(): Search {
  const timed = (bot: string) => {
    const began = performance.now();
    const output = quoridor(`analyze --json --bot ${bot} ${MOVES.join(" ")} f3h`, {
      profile: "release",
    });
    return { ...(JSON.parse(output) as Search), milliseconds: performance.now() - began };
  };
  const [search, idle] = [timed("expert"), timed("random")];
  return { nodes: search.nodes, milliseconds: search.milliseconds - idle.milliseconds };
}

test.use(DESK);

test("the download, and Expert's speed", async ({ tab, page, host }) => {
  await page.addInitScript(timeWorkers);
  const best = { browser: 0, native: 0 };
  for (let round = 0; round < TRIES; round++) {
    await tab.open(`?seed=1#${MOVES.join("")}`);
    await tab.press("Play on", "Expert");
    const reply = page.waitForEvent("console", (message) => message.type() === "info");
    await tab.keys(":", "f", "3", "h", "Enter");
    const searches = { browser: JSON.parse((await reply).text()) as Search, native: native() };
    for (const side of ["browser", "native"] as const) {
      const { nodes, milliseconds } = searches[side];
      console.log(`${side}: ${nodes} nodes in ${Math.round(milliseconds)} ms`);
      expect(nodes).toBeGreaterThan(0);
      best[side] = Math.max(best[side], Math.round((1000 * nodes) / milliseconds));
    }
    await tab.keys("x", "y");
  }
  await tab.keptOffline();
  console.log(`download: ${host.compressedBytes()} bytes in gzip`);
  console.log(`nodes a second, best of ${TRIES}: Chromium ${best.browser}, native ${best.native}`);
  console.log(`ratio: ${(best.browser / best.native).toFixed(2)}`);
});

import { render } from "preact";
import { App } from "quoridor-web";
import { listen } from "./browser/events";
import { syncFocus } from "./browser/focus";
import { load } from "./browser/load";
import { keepOffline } from "./browser/updates";
import { reason } from "./reason";
import { Shell } from "./shell";
import { Failure, Root } from "./ui/root";

const container = document.getElementById("app") ?? document.body;
let isPainting = false;

/** Moving the focus sends inputs, which must not start one painting within another. */
function paint(shell: Shell): void {
  if (isPainting) {
    queueMicrotask(() => paint(shell));
    return;
  }
  isPainting = true;
  try {
    render(<Root shell={shell} />, container);
    syncFocus(false);
  } finally {
    isPainting = false;
  }
}

/** The address's `?seed=N`, or else a seed by chance. */
function firstSeed(): bigint {
  const text = new URLSearchParams(location.search).get("seed");
  if (text === null) return crypto.getRandomValues(new BigUint64Array(1))[0] ?? 0n;
  if (/^\d{1,20}$/.test(text) && BigInt(text) < 2n ** 64n) return BigInt(text);
  throw new Error("the seed in the address must be a whole number from 0 to 2⁶⁴ − 1");
}

async function main(): Promise<void> {
  const spawn = await load();
  const shell = new Shell(new App(firstSeed()), spawn, paint);
  container.replaceChildren();
  listen(shell);
  shell.start();
  await keepOffline(() => shell.offerUpdate());
}

main().catch((error: unknown) => {
  container.replaceChildren();
  render(<Failure reason={reason(error)} />, container);
});

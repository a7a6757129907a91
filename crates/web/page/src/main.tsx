import { render } from "preact";
import { App } from "quoridor-web";
import { hasServer, ownAddress } from "./browser/calls";
import { listen } from "./browser/events";
import { syncFocus } from "./browser/focus";
import { load } from "./browser/load";
import { forgetTries, recover, showFailure } from "./browser/recovery";
import { keepOffline } from "./browser/updates";
import { reason } from "./reason";
import { Shell } from "./shell";
import { Root } from "./ui/root";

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

/** The address's `?seed=N`, or else a seed by chance. There is none if N is not a seed. */
function firstSeed(): bigint | undefined {
  const text = new URLSearchParams(location.search).get("seed");
  if (text === null) return crypto.getRandomValues(new BigUint64Array(1))[0];
  if (/^\d{1,20}$/.test(text) && BigInt(text) < 2n ** 64n) return BigInt(text);
  return undefined;
}

async function main(): Promise<void> {
  const seed = firstSeed();
  if (seed === undefined) {
    const why = "the seed in the address must be a whole number from 0 to 2⁶⁴ − 1";
    showFailure(why, () => location.replace(location.pathname + location.hash));
    return;
  }
  const isServed = hasServer();
  const spawn = await load();
  const shell = new Shell(new App(seed, ownAddress()), spawn, paint);
  container.replaceChildren();
  listen(shell);
  shell.start();
  forgetTries();
  const offerInvitations = (isThere: boolean) => isThere && shell.send("ServerFound");
  void isServed.then(offerInvitations);
  addEventListener("online", () => void hasServer().then(offerInvitations));
  await keepOffline(() => shell.offerUpdate());
}

// From here on, a failure is this script's to report, and not the watchdog's.
document.documentElement.toggleAttribute("data-script-ran", true);
main().catch((error: unknown) => recover(reason(error)));

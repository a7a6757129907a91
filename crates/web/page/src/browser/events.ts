import type { Shell } from "../shell";
import { syncFocus } from "./focus";
import { isField, keyOf } from "./keyboard";
import { filterPresses } from "./presses";
import { changeRow } from "./rows";

/** Hands the shell whatever happens to the window as a whole. */
export function listen(shell: Shell): void {
  filterPresses(shell);

  const root = document.documentElement;
  root.dataset.pointer = matchMedia("(pointer: coarse)").matches ? "touch" : "mouse";
  addEventListener("pointerdown", (event) => (root.dataset.pointer = event.pointerType));

  addEventListener("keydown", (event) => {
    root.dataset.pointer = "none";
    if (shell.hasSheet()) return;
    const key = keyOf(event);
    if (key && (changeRow(event) || shell.send({ Key: key }))) {
      event.preventDefault();
      syncFocus(true);
    }
  });

  // After a click on Wall, Enter should place the wall, not press Wall again.
  addEventListener("click", ({ detail, target }) => {
    const isButton = target instanceof Element && target.closest("button") !== null;
    if (detail > 0 && isButton && !shell.hasSheet()) syncFocus(true);
  });

  addEventListener("paste", ({ target, clipboardData }) => {
    if (clipboardData && !isField(target)) shell.paste(clipboardData.getData("text"));
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file && isField(event.target)) return;
    event.preventDefault();
    if (file) void shell.open(file);
  });

  addEventListener("storage", () => shell.send("Refresh"));
  // A page that comes back from the browser's history has missed the events of its time away.
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted) return;
    shell.send("Refresh");
    shell.setHidden(document.hidden);
  });
  // A phone may end a hidden page without another event, and iOS never asks before leaving.
  addEventListener("pagehide", () => shell.prepareToLeave());
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) shell.prepareToLeave();
    else shell.setHidden(false);
  });
  addEventListener("beforeunload", (event) => {
    shell.retrySave();
    if (!shell.frame.unsaved) return;
    event.preventDefault();
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- Chrome before 119 needs it.
    event.returnValue = true;
  });
}

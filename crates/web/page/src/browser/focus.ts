import { isFramed, reveal } from "./frame";

let lastHome: HTMLElement | null = null;

/**
 * Keeps the browser's focus where the controls have theirs: on the element marked `data-home`.
 * Unless it is told to `insist`, it leaves alone a focus that was moved away with Tab.
 */
export function syncFocus(insist: boolean): void {
  // In a frame, the focus belongs to the host until the person brings it here.
  if (isFramed && !document.hasFocus()) return;
  const layer = document.querySelector("dialog[open]") ?? document;
  const home = layer.querySelector<HTMLElement>("[data-home]");
  if (home && (insist || home !== lastHome || document.activeElement === document.body)) {
    home.focus({ preventScroll: true });
    reveal(home);
  }
  lastHome = home;
}

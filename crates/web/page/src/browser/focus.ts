let lastHome: HTMLElement | null = null;

/**
 * Keeps the browser's focus where the controls have theirs: on the element marked `data-home`.
 * Unless it is told to `insist`, it leaves alone a focus that was moved away with Tab.
 */
export function syncFocus(insist: boolean): void {
  const layer = document.querySelector("dialog[open]") ?? document;
  const home = layer.querySelector<HTMLElement>("[data-home]");
  if (insist || home !== lastHome || document.activeElement === document.body) home?.focus();
  lastHome = home;
}

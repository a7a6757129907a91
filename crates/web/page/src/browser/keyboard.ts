import type { Key } from "../view";

const NAMED: Partial<Record<string, Key>> = {
  ArrowUp: "Up",
  ArrowDown: "Down",
  ArrowLeft: "Left",
  ArrowRight: "Right",
  Enter: "Enter",
  Escape: "Escape",
  Home: "Home",
  End: "End",
  PageUp: "PageUp",
  PageDown: "PageDown",
};

/** The key for the controls, unless it belongs to the browser or to the element in focus. */
export function keyOf(event: KeyboardEvent): Key | undefined {
  const { key, target } = event;
  const isShortcut = event.ctrlKey || event.altKey || event.metaKey;
  if (isShortcut && !event.getModifierState("AltGraph")) return undefined;
  if (key !== "Escape" && isField(target)) return undefined;
  if (presses(event) && target instanceof HTMLButtonElement) return undefined;
  return /^.$/u.test(key) ? { Char: key } : NAMED[key];
}

/** Whether it is a key that presses buttons. */
export function presses({ key }: KeyboardEvent): boolean {
  return key === "Enter" || key === " ";
}

export function isField(target: EventTarget | null): boolean {
  return target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement;
}

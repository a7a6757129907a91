import type { Shell } from "../shell";
import { isField, presses } from "./keyboard";

/** How far apart the two taps of a double tap may lie, in pixels. Squares lie further apart. */
const DOUBLE_TAP_REACH = 28;

/** Stops the presses that nobody meant, such as a double tap's second, before anything sees them. */
export function filterPresses(shell: Shell): void {
  let isDropped = false;
  const onPointerDown = (event: PointerEvent) => {
    const place = { x: event.clientX / DOUBLE_TAP_REACH, y: event.clientY / DOUBLE_TAP_REACH };
    isDropped = !shell.accept({ Pointer: place }, event.timeStamp);
    if (isDropped) drop(event);
  };
  const onRestOfPress = (event: Event) => {
    if (isDropped) drop(event);
    if (event.type === "click" || event.type === "pointercancel") isDropped = false;
  };
  const onKeyDown = (event: KeyboardEvent) => {
    isDropped = false;
    const isText = event.key === " " ? isField(event.target) : isInTextArea(event);
    if (!presses(event) || isText) return;
    // A key that is held down must not play move after move.
    if (event.repeat || !shell.accept("Enter", event.timeStamp)) drop(event);
  };

  addEventListener("pointerdown", onPointerDown, true);
  for (const type of ["mousedown", "pointerup", "pointercancel", "click"]) {
    addEventListener(type, onRestOfPress, true);
  }
  addEventListener("keydown", onKeyDown, true);
}

function isInTextArea({ target }: Event): boolean {
  return target instanceof HTMLTextAreaElement;
}

function drop(event: Event): void {
  event.preventDefault();
  event.stopPropagation();
}

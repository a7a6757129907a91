// The controls list a menu's items one after the other, but the page sets some of them side by side.

import { reveal } from "./frame";

/** Which way a key leads through the rows of a menu. */
const DIRECTIONS: Partial<Record<string, 1 | -1>> = { ArrowUp: -1, w: -1, ArrowDown: 1, s: 1 };

/**
 * If the key is Up or Down and a menu is on top, moves the focus to the nearest item of the row above
 * or below, going round at the ends. Says whether it did.
 */
export function changeRow({ key }: KeyboardEvent): boolean {
  const direction = DIRECTIONS[key] ?? DIRECTIONS[key.toLowerCase()];
  const current = document.querySelector(".menu [data-home]");
  if (!direction || !current || document.querySelector("dialog[open]")) return false;

  const from = current.getBoundingClientRect();
  const items = [...document.querySelectorAll<HTMLElement>(".menu [data-item]")].map((element) => {
    const box = element.getBoundingClientRect();
    return {
      element,
      ahead: direction * (box.top + box.height / 2 - (from.top + from.height / 2)),
      aside: Math.abs(box.left + box.width / 2 - (from.left + from.width / 2)),
    };
  });
  const halfRow = from.height / 2;
  const further = items.filter(({ ahead }) => ahead > halfRow);
  const candidates = further.length > 0 ? further : items;
  const nearest = Math.min(...candidates.map(({ ahead }) => ahead));
  const row = candidates.filter(({ ahead }) => ahead < nearest + halfRow);
  // Of two items that are equally near, Down takes the left one and Up the right one.
  if (direction < 0) row.reverse();
  const { element } = row.reduce((best, item) => (item.aside < best.aside - 1 ? item : best));
  element.focus({ preventScroll: true });
  reveal(element);
  return true;
}

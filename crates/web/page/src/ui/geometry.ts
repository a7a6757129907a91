// Measures of a board. One unit is one square, as in the controls' points.

import type { Point, Spot } from "../view";

export const GROOVE = 0.17;

/** The frame around the squares, which holds their letters and digits. */
export const RIM = 0.3;

/** Rectangles around the origin. */
export const SQUARE = centred(1 - GROOVE, 1 - GROOVE, 0.14);
export const WALL = centred(2 - GROOVE + 0.04, 0.19, 0.07);

function centred(width: number, height: number, rx: number) {
  return { x: -width / 2, y: -height / 2, width, height, rx };
}

export function at(x: number, y: number): string {
  return `translate(${x}px, ${y}px)`;
}

export function squareTransform({ column, row }: Spot): string {
  return at(column + 0.5, row + 0.5);
}

/** The place of the crossing between two others. */
export function middleTransform(from: Spot, to: Spot): string {
  return at((from.column + to.column) / 2, (from.row + to.row) / 2);
}

export function wallTransform(from: Spot, to: Spot): string {
  return `${middleTransform(from, to)} rotate(${from.row === to.row ? 0 : 90}deg)`;
}

/** Where a pointer is on a board of that size, which fills the element. */
export function pointOn(element: Element | null, size: number, event: MouseEvent): Point {
  const { left, top, width } = element?.getBoundingClientRect() ?? new DOMRect(0, 0, 1);
  const squares = (pixels: number) => (pixels / width) * (size + 2 * RIM) - RIM;
  return { x: squares(event.clientX - left), y: squares(event.clientY - top) };
}

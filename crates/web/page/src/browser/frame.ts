// Good manners for a page that another one shows in a frame.

export const isFramed = window.self !== window.top;

/**
 * Scrolls the boxes around an element until it is in sight, and sideways in their middle. The
 * browser's own `scrollIntoView` would scroll a frame's host too.
 */
export function reveal(element: Element): void {
  for (let box = element.parentElement; box; box = box.parentElement) {
    if (!/auto|scroll/.test(getComputedStyle(box).overflow)) continue;
    const [inner, outer] = [element.getBoundingClientRect(), box.getBoundingClientRect()];
    box.scrollBy({
      left: inner.left + inner.width / 2 - (outer.left + outer.width / 2),
      top: Math.min(inner.top - outer.top, Math.max(0, inner.bottom - outer.bottom)),
    });
  }
}

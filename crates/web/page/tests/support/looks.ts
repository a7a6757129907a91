import { expect, type Page } from "@playwright/test";
import axe from "axe-core";

/** What makes the page scroll, and the labels that do not fit their buttons. */
function overflows(page: Page): Promise<string[]> {
  return page.evaluate(() => {
    const boxes = document.querySelectorAll(
      "html, main, .button:not(.icon), .item, .side, .heading",
    );
    // Boxes inside the page may be a fraction of a pixel off. The page may not.
    const isOver = (box: Element) =>
      Math.max(box.scrollWidth - box.clientWidth, box.scrollHeight - box.clientHeight) >
      (box === document.documentElement ? 0 : 1);
    return [...boxes].filter(isOver).map((box) => `${box.tagName} ${box.className}`);
  });
}

/** The buttons that are too low for a finger. With a mouse, the move list's are lines of text. */
function lowButtons(page: Page): Promise<string[]> {
  return page.evaluate(() => {
    const spared = matchMedia("(pointer: fine)").matches ? ".target, .entry" : ".target";
    const isLow = (button: HTMLElement) => button.offsetHeight > 0 && button.offsetHeight < 44;
    const buttons = [...document.querySelectorAll<HTMLElement>(`button:not(${spared})`)];
    return buttons.filter(isLow).map((button) => button.outerHTML.slice(0, 80));
  });
}

function violations(page: Page): Promise<string[]> {
  return page.evaluate(async () => {
    const { violations } = await (window as unknown as { axe: typeof axe }).axe.run();
    return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
  });
}

/**
 * Gives a function that checks that the page's screen fits, and that axe finds nothing in it.
 * `PICTURES=folder` also saves a picture of each.
 */
export async function inspector(page: Page): Promise<(name: string) => Promise<void>> {
  await page.addInitScript(axe.source);
  return async (name) => {
    const width = page.viewportSize()?.width;
    await page.evaluate(() => document.fonts.ready);
    expect.soft(await overflows(page), name).toEqual([]);
    expect.soft(await lowButtons(page), name).toEqual([]);
    for (const colorScheme of ["light", "dark"] as const) {
      await page.emulateMedia({ colorScheme });
      // A scan is slow, and these two layouts have every element between them.
      if (width === 390 || width === 1440) {
        expect.soft(await violations(page), `${name}, ${colorScheme}`).toEqual([]);
      }
      if (process.env.PICTURES) {
        await page.screenshot({
          path: `${process.env.PICTURES}/${width}-${colorScheme}-${name}.png`,
        });
      }
    }
  };
}

// What must stay readable on the smallest phone.

import { expect, PHONE, test } from "./support";

test.use({ ...PHONE, viewport: { width: 320, height: 568 } });

test("a long page of the manual says that it goes on", async ({ tab, page }) => {
  await tab.open();
  await tab.press("Rules", "Walls");
  await expect(page.getByText("Nobody may be shut in")).toBeInViewport({ ratio: 1 });
  await expect(tab.button("Read on")).toBeVisible();
  await page.locator("figcaption").scrollIntoViewIfNeeded();
  await expect(tab.button("Read on")).toBeHidden();
});

test("the letters and digits of figures are large enough", async ({ tab, page }) => {
  await tab.open();
  await tab.press("Guide");
  for (const title of ["Count the steps", "Two openings"]) {
    await tab.press(title);
    const label = page.locator("figure .coordinates text").first();
    const pixels = await label.evaluate(
      (text: SVGTextElement) =>
        parseFloat(getComputedStyle(text).fontSize) * (text.getScreenCTM()?.a ?? 0),
    );
    expect(pixels).toBeGreaterThan(10);
  }
});

test("games that are left out are all named, and the board keeps its size", async ({ tab }) => {
  await tab.open("#e2");
  const { width } = (await tab.board.boundingBox()) ?? {};
  await tab.press("Menu");
  await tab.paste("1. e2 e8 *\n\n" + "1. e2 e33 *\n\n".repeat(40));
  await expect(tab.notes).toContainText("40 games left out");
  expect((await tab.board.boundingBox())?.width).toBe(width);
  await tab.press("Details");
  await expect(tab.dialog.getByRole("listitem")).toHaveCount(40);
  await expect(tab.button("Close")).toBeInViewport();
});

import { DESK, expect, test } from "./support";
import { quoridor } from "./support/terminal";

test.use(DESK);

// Expert thinks for seconds, so its game stops after its reply to the wall.
for (const level of ["Hard", "Expert"]) {
  test(`a game by keys against ${level} is the terminal's game of that seed`, async ({
    tab,
    page,
  }) => {
    await tab.open("?seed=18446744073709551557");
    await tab.keys("ArrowDown", ...(level === "Expert" ? ["ArrowRight"] : []), "Enter");
    await tab.turn();
    await tab.keys("m", "a", "ArrowLeft", "r", " ");
    await expect(page.locator(".entry.Blue")).toHaveText([/v$/]);
    while ((await tab.turn()) && level === "Hard") await tab.keys("Enter");

    const input = (await page.locator(".entry.Blue").allInnerTexts()).join("\n");
    const words = `play --plain --no-save --level ${level} --seed 18446744073709551557`;
    const output = quoridor(words, { input });
    const moves = [...output.matchAll(/^\w+ plays (\w+)$/gm)].map(([, move]) => move);
    expect(await tab.moves.allInnerTexts()).toEqual(moves);
    const [status, end] =
      level === "Hard" ? ["You lost", "Orange wins"] : ["Your turn", "Blue to move"];
    await expect(tab.status).toHaveText(status);
    expect(output).toContain(end);
  });
}

test("a mouse previews a wall in a groove, and Enter then places it", async ({ tab, page }) => {
  await tab.open();
  await tab.press("Two people");
  const groove = await tab.pixel(2, 4.7);
  await page.mouse.move(...groove);
  await expect(page.locator(".wall.Preview")).toBeAttached();
  await page.mouse.click(...groove);
  await tab.press("Rotate");
  await tab.keys("Enter");
  await expect(tab.moves).toHaveText(["b4h"]);
});

test("moves are typed and announced", async ({ tab, page }) => {
  await tab.open();
  await tab.keys("Enter");
  await tab.turn();
  await tab.keys(":", "a", "2", "h", "Enter");
  await expect(page.getByRole("status")).toContainText(/Orange (moves to|places)/);
  await expect(page.locator(".entry.Blue")).toHaveText(["a2h"]);
  await expect(page.getByRole("application")).toBeFocused();
});

test("a question opens on the harmless answer, and Tab reaches the other", async ({ tab }) => {
  await tab.open();
  await tab.press("Against Medium");
  await tab.keys("x");
  await expect(tab.button("Play on")).toBeFocused();
  await tab.keys("Shift+Tab");
  await expect(tab.button("Resign")).toHaveCSS("outline-style", "solid");
  await tab.keys("Enter", "Escape");
  await expect(tab.button("Against Medium")).toContainText("0 won, 1 lost");
  await tab.press("Rating", "Reset statistics", "Reset", "Back");
  await expect(tab.button("Against Medium")).toContainText("0 won, 0 lost");
});

test("pawns and walls are animated, unless reduced motion is asked for", async ({ tab, page }) => {
  await tab.open("#e3h");
  const [pawn, wall] = [page.locator(".pawn").first(), page.locator(".wall.placed rect")];
  await expect(pawn).toHaveCSS("transition-property", "none");
  await expect(wall).toHaveCSS("animation-name", "none");
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await expect(pawn).toHaveCSS("transition-property", "transform");
  await expect(wall).not.toHaveCSS("animation-name", "none");
});

test("the start screen shows its focus, and Up and Down go by rows", async ({ tab, page }) => {
  await tab.open();
  await expect(tab.button("Against Easy")).toHaveCSS("outline-style", "solid");
  const visit = async (key: string, names: string[]) => {
    for (const name of names) {
      await tab.keys(key);
      await expect(page.locator(":focus")).toContainText(name);
    }
  };
  await visit("ArrowDown", ["Hard", "Rated game", "Puzzles", "Custom game", "Move to", "Easy"]);
  await visit("ArrowRight", ["Medium"]);
  await visit("s", ["Expert", "Two people", "Past games"]);
  await visit("ArrowUp", ["Two people"]);
  await tab.press("Custom game");
  await visit("ArrowDown", ["Players", "Player 1", "Player 2"]);
  await visit("ArrowDown", ["Clock", "Board", "Walls each", "Start"]);
});

test("a click in the groove of an illegal wall shows why, and moves no pawn", async ({
  tab,
  page,
}) => {
  await tab.open("#c1ha6h");
  await tab.press("Play on", "Person");
  await tab.glance();
  await page.mouse.click(...(await tab.pixel(4.3, 8)));
  await expect(page.locator(".wall.IllegalPreview")).toBeAttached();
  await expect(tab.notes).toContainText("Not d1h");
  await expect(tab.moves).toHaveCount(2);
});

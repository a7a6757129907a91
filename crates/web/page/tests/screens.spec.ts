// Every screen at every size. `PICTURES=folder` also saves a picture of each.

import { expect, type Tab, test } from "./support";
import { inspector } from "./support/looks";

const SIZES = [
  [320, 568],
  [390, 720],
  [568, 320],
  [844, 390],
  [1440, 900],
] as const;

const MIDDLE_GAME = "#e2e8e3e7e4e6d3hc6hf3he6hb3hd4v";
/** Short and soon without walls, so that its review is quick. */
const ENDGAME = "#c3e3d6f6.b5.e5-c6.1-1.1_c5he5vd5c7e5b7";

async function tour(tab: Tab, look: (name: string) => Promise<void>): Promise<void> {
  await tab.open(`?seed=7${MIDDLE_GAME}`);
  await look("viewer");
  await tab.keys("p");
  await look("question");
  await tab.press("Rival");
  await look("strength");
  await tab.press("Play");
  await look("game");
  const { width, height } = tab.page.viewportSize() ?? { width: 0, height: 0 };
  expect((await tab.board.boundingBox())?.width).toBeGreaterThan(0.7 * Math.min(width, height));
  await tab.keys("h", "m", "ArrowRight", "ArrowRight");
  await look("wall");
  await tab.keys("ArrowLeft", "ArrowLeft", "ArrowUp");
  await look("illegal");
  await tab.command("Type");
  await tab.keys("z", "9", "Enter");
  await look("typing");
  await tab.press("Cancel");
  await tab.command("Share");
  await look("share");
  await tab.press("Close");
  await tab.command("Keys");
  await look("keys");
  await tab.press("Close");
  await tab.keys("x", "y");
  await look("result");
  await tab.press(
    "Menu",
    "Custom game",
    "Players: next",
    "Player 2: next",
    "Player 3: previous",
    "Player 3: previous",
  );
  await look("seats");
  await tab.press("Start");
  await tab.turn();
  await tab.step();
  await tab.turn();
  await look("four");
  await tab.press("Menu");
  await look("start");
  await tab.press("Guide", "Next");
  await look("guide");
  await tab.press("Back", "Open a game");
  await look("open");
  await tab.dialog.getByRole("textbox").fill("1. e2 e33");
  await tab.press("Open");
  await look("refused");
  await tab.dialog.getByRole("textbox").fill("1. e2 *\n\n" + "1. e2 e33 *\n\n".repeat(12));
  await tab.press("Open");
  await look("left-out");
  await tab.press("Details");
  await look("details");
  await tab.press("Close");
  await tab.open(`?seed=7${ENDGAME}`);
  await tab.press("Review");
  await expect(tab.button("Better line")).toBeVisible();
  await look("review");
  if (await tab.button("More").isVisible()) {
    await tab.press("More");
    await look("more");
    await tab.press("Close");
  }
  await tab.keys("m");
  await look("mistake");
}

async function studyTour(tab: Tab, look: (name: string) => Promise<void>): Promise<void> {
  await tab.open(`?seed=7${MIDDLE_GAME}`);
  await tab.keys("e", "ArrowLeft", "ArrowLeft", "Enter", "m", "Enter", "ArrowLeft", "Enter");
  await expect(tab.page.locator(".analysis li")).toHaveCount(3);
  // The tour's own scans are slow beside a search.
  await expect(tab.page.locator(".analysis")).toHaveAttribute("aria-busy", "false");
  await look("analysis");
  await tab.keys("c");
  await tab.dialog.getByRole("textbox").fill("A plan that takes a while to tell. ".repeat(9));
  await look("comment");
  await tab.press("Keep it");
  if (await tab.button("Moves").isVisible()) await tab.press("Moves");
  await look("side-lines");
  await tab.keys(
    "Home",
    "b",
    "ArrowRight",
    "ArrowRight",
    "ArrowRight",
    "ArrowRight",
    "ArrowRight",
    "ArrowRight",
  );
  await look("openings");
  await tab.keys("o");
  await look("set-up");
  await tab.keys("Escape", "Escape");
  await tab.press("Puzzles");
  await look("puzzle");
  await tab.keys("Enter");
  await expect(tab.notes).toContainText("answers");
  await look("refuted");
  await tab.press("Menu", "Rated game");
  await tab.keys("x", "y", "n", "x", "y");
  await tab.press("Menu", "Rating");
  await look("rating");
  await tab.press("Back", "Past games");
  const games = Array.from(
    { length: 60 },
    (_, round) => `[Round "${round}"] [Player1 "${"W".repeat(40)}"] [Player2 "Ben"] 1. e2 e8h 1-0`,
  );
  await tab.upload("Import", Buffer.from(games.join("\n\n")));
  await expect(tab.notes).toContainText("60 games added");
  await look("past-games");
  await tab.keys("o", "o");
  await look("narrowed");
  await tab.keys("o", "Enter");
  await look("long-name");
  await tab.keys("Escape");
  await tab.press("Back", "Analysis");
  await look("analyses");
  await tab.press("Back", "Move to another device");
  await look("move");
}

for (const [width, height] of SIZES) {
  test.describe(`${width}×${height}`, () => {
    test.use({ viewport: { width, height }, hasTouch: width < 900, isMobile: width < 900 });

    for (const visit of [tour, studyTour])
      test(`every screen of the ${visit.name} fits, and axe finds nothing`, async ({
        tab,
        page,
      }) => {
        await visit(tab, await inspector(page));
      });
  });
}

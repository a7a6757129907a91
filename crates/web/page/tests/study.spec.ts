// Rated games, the analysis board, past games and puzzles, on a phone.

import { expect, PHONE, Tab, test } from "./support";
import { quoridor } from "./support/terminal";

test.use(PHONE);

interface Puzzle {
  id: string;
  position: string;
  solution: string[];
  proven: boolean;
}

test("a rated game changes the rating, also when it is dropped", async ({ tab, page }) => {
  await tab.open();
  await tab.press("Rated game");
  await expect(page.locator(".side").last()).toContainText("Rival 700");
  await tab.press("Menu", "Against Easy");
  await expect(tab.dialog).toContainText("It will count as a loss");
  await tab.press("Drop it");
  await expect(tab.notes).toContainText("Your rating goes from 700 to 482");
  await tab.press("Menu", "Rating");
  await page.reload();
  await expect(page.getByRole("heading", { level: 2 })).toHaveText(
    "482? Rated games 0 won, 1 lost",
  );
  await expect(page.locator(".curve p")).toHaveText(/\d+ \w{3} \d{4}/);
  await expect(page.getByRole("img", { name: /^From 700 to \d+ in 1 game/ })).toBeVisible();
});

test("the analysis board takes taps, keeps one worker, and outlasts a reload", async ({
  tab,
  page,
}) => {
  let workers = 0;
  page.on("worker", () => (workers += 1));
  const best = page.getByRole("region", { name: "Best moves" }).locator(".first");
  await tab.open();
  await tab.press("Analysis");
  await expect(best).toHaveCount(3);
  await tab.tap(4.5, 7.5);
  await tab.press("Back", "Wall");
  await tab.tap(1, 6);
  await tab.press("Confirm");
  await expect(page.locator(".suggestion")).toHaveCount(3);
  await best.first().tap();
  await expect(page.locator(".side-line .entry")).toHaveCount(2);
  expect(workers).toBe(1);

  await page.reload();
  await expect(page.locator(".side-line .entry")).toHaveCount(2);
  await tab.command("Share");
  await expect(tab.dialog.getByRole("textbox").last()).toHaveValue(/1\. e2 \(1\. a3h \w+\)/);
});

test("a position is set up by touch, and an impossible one says why", async ({ tab }) => {
  await tab.open();
  await tab.press("Analysis");
  await tab.command("Set up");
  await tab.tap(0.5, 0.5);
  await expect(tab.notes).toContainText("Blue would be home");
  await tab.tap(0.5, 1.5);
  await tab.press("Orange: one wall less", "Turn", "Done");
  await expect(tab.board).toHaveAccessibleName(/Blue on a8, Orange on e9/);
  await expect(tab.status).toHaveText("Orange to move");
});

test("past games go to another device by a file, and are deleted there", async ({
  tab,
  browser,
  host,
}) => {
  await tab.open();
  await tab.press("Against Hard");
  await tab.keys("x", "y");
  await tab.press("Menu", "Past games");
  const file = await tab.download("Export");

  const other = new Tab(await browser.newPage(PHONE), host.url);
  await other.open();
  await other.press("Past games");
  await other.upload("Import", file);
  await other.press("Lost against Hard");
  await other.page.goBack();
  await other.press("Delete", "Delete");
  await expect(other.notes).toContainText("Every game that you finish is kept here");
  await other.page.close();
});

test("with storage nearly full the game is still saved, and the person is told", async ({
  tab,
  page,
}) => {
  await tab.open();
  await tab.fillStorage(10_000);
  await tab.press("Two people");
  await tab.keys("x", "y");
  await expect(tab.notes).toContainText("There is no room for more past games");
  await expect(tab.button("Back up")).toBeVisible();
  await tab.keys("n", "Enter");
  await page.reload();
  await expect(tab.moves).toHaveCount(1);
  await tab.press("Menu", "Past games");
  await expect(page.locator(".list li")).toHaveCount(1);
});

test("a puzzle opens by its link offline, refutes a wrong try, and is solved", async ({
  tab,
  page,
  context,
}) => {
  const lines = quoridor("puzzle --list --json").trim().split("\n");
  const puzzle = lines
    .map((line) => JSON.parse(line) as Puzzle)
    .find((it) => it.proven && it.solution[2]);
  await tab.open();
  await tab.keptOffline();
  await context.setOffline(true);
  await page.goto("about:blank");
  await tab.open(`#puzzle=${puzzle?.id}`);
  await tab.tapAhead();
  await expect(tab.notes).toContainText(/does not win. Orange answers/);
  await tab.press("Try again");
  for (const move of puzzle?.solution.filter((_, ply) => ply % 2 === 0) ?? []) {
    await expect(tab.status).toHaveText("Your turn");
    await tab.command("Type");
    await page.getByRole("textbox").fill(move);
    await tab.press("Play");
  }
  await expect(tab.status).toHaveText("Solved");
});

test("a reload keeps a comment that is being typed, until it is kept or dropped", async ({
  tab,
  page,
}) => {
  const field = tab.dialog.getByRole("textbox");
  await tab.open("#e2e8");
  await tab.command("Comment");
  await field.fill("Half a\nthought");
  for (let round = 0; round < 2; round++) {
    await page.reload();
    await expect(field).toHaveValue("Half a\nthought");
  }
  await tab.press("Cancel");
  await page.reload();
  await expect(tab.moves).toHaveCount(2);
  await tab.command("Comment");
  await expect(field).toHaveValue("");
  await field.fill("Whole");
  await page.reload();
  await tab.press("Keep it");
  await expect(tab.notes).toContainText("Whole");
});

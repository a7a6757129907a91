import { readFileSync } from "node:fs";
import { DESK, expect, Tab, test } from "./support";

test.use({ ...DESK, permissions: ["clipboard-read", "clipboard-write"] });

test("a copied link, a copied record and a saved file all open the game", async ({
  tab,
  page,
  context,
}) => {
  const clipboard = () => page.evaluate(() => navigator.clipboard.readText());
  await tab.open("#e2e8d3h");
  await tab.press("Share", "Copy link");
  await expect(tab.dialog).toContainText("The link is copied");
  const other = new Tab(await context.newPage(), await clipboard());
  await other.open("");
  await expect(other.board).toHaveAccessibleName("Blue on e2, Orange on e8. Walls: d3h.");
  await other.page.close();

  await tab.press("Copy record");
  await expect(tab.dialog).toContainText("The record is copied");
  const [download] = await Promise.all([page.waitForEvent("download"), tab.press("Save file")]);
  expect(readFileSync(await download.path(), "utf8")).toBe(await clipboard());
  await tab.press("Close", "Menu");
  await tab.keys("ControlOrMeta+v");
  await expect(tab.moves).toHaveText(["e2", "e8", "d3h"]);
});

test("a file in UTF-16 opens, and a huge one is refused", async ({ tab }) => {
  const choose = async (buffer: Buffer) => {
    await tab.press("Open");
    await tab.upload("Choose a file", buffer);
  };
  await tab.open();
  await choose(Buffer.from("\ufeff1. e2 e8\r\n2. HE3", "utf16le"));
  await expect(tab.moves).toHaveText(["e2", "e8", "e3h"]);
  await choose(Buffer.alloc(10_000_001));
  await expect(tab.dialog.getByRole("alert")).toContainText("at most 10 MB");
});

test("text from a record stays text, and a bad one gets its reason", async ({ tab, page }) => {
  const name = "<img src=x onerror=alert(1)>";
  await tab.open();
  await tab.paste("1. e2 e8\n2. e33");
  await expect(tab.dialog.getByRole("alert")).toContainText(/line 2.*e33/);
  await expect(tab.dialog.getByRole("textbox")).toHaveValue("1. e2 e8\n2. e33");
  await tab.dialog.getByRole("textbox").fill(`[Event "${name}"]\n1. e2 e8`);
  await tab.press("Open");
  await expect(page.getByRole("heading", { level: 1 })).toHaveText(name);
  await expect(page.locator("img")).toHaveCount(0);
});

test("a bad link or seed gets its reason", async ({ tab, page, host }) => {
  await tab.open("#e2e8e9");
  await expect(tab.notes).toContainText("Cannot open the link: ply 3");
  await page.goto(`${host.url}?seed=-1`);
  await expect(page.getByRole("alert")).toContainText("whole number");
});

test("a link drops the saved game only after asking, and outlasts a reload", async ({
  tab,
  page,
}) => {
  await tab.open();
  await tab.press("Two people");
  await tab.keys("Enter");
  const saved = await tab.stored();
  await tab.open("?seed=7#e2e8e3");
  await expect(tab.moves).toHaveCount(3);
  await page.reload();
  await tab.press("Play on", "Easy");
  await expect(tab.dialog).toContainText("Drop the saved game?");
  await tab.press("Keep it");
  expect(await tab.stored()).toEqual(saved);
});

test("the review finds a blunder, and its graph leads through the game", async ({ tab, page }) => {
  await tab.open("#..a8-e2.0-0.1_a7e1");
  await tab.press("Review");
  await expect(page.locator(".comment")).toContainText("Try again, or see the better line");
  await expect(tab.moves).toHaveText(["a7??", "e1"]);
  await expect(page.locator(".graph .mark")).toHaveCount(1);
  await tab.press("Better line");
  await expect(tab.board).toHaveAccessibleName(/Blue on a9/);
  await page.getByRole("slider").click({ position: { x: 5, y: 20 } });
  await expect(page.getByRole("slider")).toHaveAttribute("aria-valuetext", "100%");
});

test("a shared link has the whole game, its result and the sender's colours", async ({
  tab,
  context,
}) => {
  await tab.open("#e2");
  await tab.press("Play on", "Easy");
  await tab.keys("x", "y", "v", "Home");
  await tab.press("Share");
  const link = await tab.dialog.getByLabel("Link").inputValue();
  const other = new Tab(await context.newPage(), link);
  await other.open(").");
  await expect(other.board).toHaveAccessibleName(/^Orange on e1, Blue on e9/);
  await other.keys("End");
  await expect(other.status).toHaveText("Orange wins");
  await expect(other.notes).toContainText("Blue resigned");
});

test("a reload keeps the opened game, its review and the guide's page", async ({ tab, page }) => {
  await tab.open();
  await tab.paste('1. e2 *\n\n[Position "/ / a8 e2 / 0 0 / 1"]\n1. a7 e1');
  await tab.keys("PageDown", "r");
  await expect(page.locator(".comment")).toContainText("a7 is a blunder");
  await tab.keys("g", "ArrowRight");
  await page.reload();
  await expect(page.getByRole("heading", { level: 2 })).toHaveText("Moving the pawn");
  await tab.keys("Escape");
  await expect(page.getByRole("heading", { level: 1 })).toContainText("2 of 2");
  await expect(page.locator(".comment")).toContainText("a7 is a blunder");
});

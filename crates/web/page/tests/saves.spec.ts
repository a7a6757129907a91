import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { crc32 } from "node:zlib";
import { DESK, expect, Tab, test } from "./support";
import { quoridor } from "./support/terminal";

test.use(DESK);

const SAVE = "quoridor/save.bin";

async function playTwoMoves(tab: Tab): Promise<void> {
  await tab.open();
  await tab.press("Two people");
  await tab.step(2);
  await expect(tab.moves).toHaveCount(2);
}

async function store(tab: Tab, text: string): Promise<void> {
  await tab.page.evaluate(([key, text]) => localStorage.setItem(key, text), [SAVE, text] as const);
  await tab.page.reload();
}

test("a reload resumes, even while a bot thinks", async ({ tab, page }) => {
  await tab.open();
  await tab.press("Against Hard");
  await tab.turn();
  const before = await tab.moves.allInnerTexts();
  await tab.step();
  await page.reload();
  await expect(tab.moves).toHaveText([...before, "e2", /./]);
  await expect(tab.status).toHaveText("Your turn");
});

test("the terminal and the browser read each other's saves", async ({ tab }, {
  outputDir: home,
}) => {
  await playTwoMoves(tab);
  const moves = await tab.moves.allInnerTexts();
  mkdirSync(home, { recursive: true });
  writeFileSync(`${home}/save.bin`, (await tab.stored())[SAVE] ?? "", "base64");
  quoridor("play --resume --plain", { home, input: "a1h" });
  await store(tab, readFileSync(`${home}/save.bin`, "base64"));
  await expect(tab.moves).toHaveText([...moves, "a1h"]);
});

test("a stored save of format 1 opens whole, and the keys are the names of the files", async ({
  tab,
  page,
}) => {
  const fixture = new URL("../../../../fixtures/saves/format-1/mid-game.bin", import.meta.url);
  const text = readFileSync(fixture, "base64");
  await playTwoMoves(tab);
  await store(tab, text);
  await expect(tab.moves).toHaveText(["e2", "e8", "e3", "e8h", "d3h", "e7"]);
  await tab.keys("h");
  const names = ["facts-1", "games-1", "save", "save.previous", "spare", "volumes"];
  const keys = names.map((name) => `quoridor/${name}.bin`);
  expect(Object.keys(await tab.stored()).sort()).toEqual(keys);
  await page.reload();
  await expect(tab.moves).toHaveCount(6);
  await tab.press("Menu", "Past games");
  await expect(page.locator(".list li")).toHaveCount(1);
});

test("a stored profile of format 2 opens whole, also after the first write", async ({
  tab,
  page,
}) => {
  await tab.open();
  for (const name of ["save.bin", "games-1.bin"]) {
    const file = new URL(`../../../../fixtures/saves/format-2/played/${name}`, import.meta.url);
    const entry = [`quoridor/${name}`, readFileSync(file, "base64")] as const;
    await page.evaluate(([key, text]) => localStorage.setItem(key, text), entry);
  }
  for (const moves of [2, 4]) {
    await tab.open("");
    await expect(tab.button("Go on")).toContainText(`Rated, ${moves} moves`);
    await expect(tab.button("Against Easy")).toContainText("0 won, 1 lost");
    await expect(tab.button("Rated game")).toContainText("272");
    await tab.press("Past games");
    await expect(page.locator(".list li")).toHaveCount(5);
    await tab.press("Back", "Go on");
    await tab.step();
    await expect(tab.moves).toHaveCount(moves + 2);
    await tab.press("Menu");
  }
});

test("a tab steps back when another plays its game", async ({ tab, context, host }) => {
  await playTwoMoves(tab);
  const other = new Tab(await context.newPage(), host.url);
  await other.open();
  await tab.keys("g");
  await other.keys("Enter");
  await other.step();
  await expect(tab.notes).toContainText("Another window");
  await tab.keys("ArrowRight", "Escape");
  await expect(tab.notes).toContainText("Another window");
  await expect(tab.button("Go on")).toContainText("3 moves");
});

test("a tab that missed the news neither overwrites nor counts twice", async ({
  tab,
  context,
  host,
}) => {
  await tab.open();
  await tab.press("Against Easy");
  await tab.turn();
  const deaf = new Tab(await context.newPage(), host.url);
  await deaf.page.addInitScript(() =>
    addEventListener("storage", (e) => e.stopImmediatePropagation()),
  );
  await deaf.open();
  await deaf.press("Go on");

  await tab.keys("x", "y", "Escape");
  await tab.press("Two people");
  const saved = await tab.stored();
  await expect.poll(() => deaf.stored()).toEqual(saved);
  await deaf.keys("x", "y");
  await expect(deaf.notes).toContainText("Another window");
  await expect(deaf.button("Against Easy")).toContainText("0 won, 1 lost");
  await expect(deaf.button("Go on")).toContainText("Two people");
  expect(await deaf.stored()).toEqual(saved);
});

test("with storage full the game goes on, and is saved once there is room", async ({
  tab,
  page,
}) => {
  await playTwoMoves(tab);
  await tab.fillStorage();
  await tab.step(4);
  await expect(tab.notes).toContainText("storage is full");
  await page.evaluate(() => localStorage.removeItem("filler"));
  await tab.step();
  await expect(tab.notes).not.toContainText("storage is full");
  await page.reload();
  await expect(tab.moves).toHaveCount(7);
});

test("with storage full the browser asks before leaving, and a reload keeps the moves", async ({
  tab,
  page,
}) => {
  await playTwoMoves(tab);
  await tab.fillStorage();
  await tab.step(3);
  // Browsers before Chrome 119 ask only if the event has a value.
  await page.evaluate(() => (Event.prototype.preventDefault = () => undefined));
  const asked = page.waitForEvent("dialog").then((question) => question.accept());
  await Promise.all([asked, page.reload()]);
  await expect(tab.notes).toContainText("This game was not saved");
  await expect(tab.moves).toHaveCount(5);
});

test("with storage blocked the game goes on, and says so", async ({ tab, page }) => {
  await page.addInitScript(() => {
    Object.defineProperty(window, "localStorage", {
      get: () => {
        throw new DOMException("denied", "SecurityError");
      },
    });
  });
  await playTwoMoves(tab);
  await expect(tab.notes).toContainText(/Nothing is saved: .*blocks storage/);
});

test("a damaged save is set aside, and the one before it is used", async ({ tab }) => {
  await playTwoMoves(tab);
  await store(tab, "not even Base64!");
  await expect(tab.notes).toContainText("damaged");
  await expect(tab.moves).toHaveCount(1);
  expect((await tab.stored())["quoridor/save.damaged-1.bin"]).toBe(btoa("not even Base64!"));
});

test("the save of a newer version is left untouched", async ({ tab }) => {
  await playTwoMoves(tab);
  const bytes = Buffer.from((await tab.stored())[SAVE] ?? "", "base64");
  bytes.writeUInt32LE(999, "QUORIDOR".length);
  bytes.writeUInt32LE(crc32(bytes.subarray(0, -4)), bytes.length - 4);
  await store(tab, bytes.toString("base64"));
  const before = await tab.stored();
  await expect(tab.notes).toContainText("newer version");
  await tab.press("Two people");
  await tab.step();
  await expect(tab.moves).toHaveCount(1);
  expect(await tab.stored()).toEqual(before);
});

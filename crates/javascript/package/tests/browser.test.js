import assert from "node:assert/strict";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { Game, Position } from "quoridor-rs";
import { quoridor, requireTool, ROOT } from "./support.js";

const vite = await import(pathToFileURL(requireTool.resolve("vite")));
const { chromium } = await import(pathToFileURL(`${ROOT}crates/web/page/scripts/programs.js`));
const browser = await requireTool("playwright-core").chromium.launch({ executablePath: chromium });
after(() => browser.close());

const PAGE = readFileSync(`${ROOT}examples/page.html`, "utf8");
const LOCAL = { host: "127.0.0.1" };

async function open(url, options = {}) {
  const page = await browser.newPage({ reducedMotion: "reduce", ...options });
  page.setDefaultTimeout(120_000);
  await page.goto(url);
  return [page, page.locator("quoridor-board"), page.locator("quoridor-replay")];
}

/** Where a point of the board is, given in squares. */
async function pixel(board, x, y) {
  const box = await board.getByRole("application").boundingBox();
  return [box.x + ((x + 0.3) / 9.6) * box.width, box.y + ((y + 0.3) / 9.6) * box.width];
}

/** Taps, drags and presses keys against the bot, and then steps through those moves. */
async function play(url) {
  const [page, board, replay] = await open(url, {
    hasTouch: true,
    viewport: { width: 390, height: 720 },
  });
  const answered = (moves) => replay.getByText(`Move ${moves} of ${moves}`).waitFor();
  await board.getByText("Your turn", { exact: true }).waitFor();
  assert.equal(await page.evaluate("document.activeElement.tagName"), "BODY");
  await board.getByRole("button", { name: "Wall" }).tap();
  await page.touchscreen.tap(...(await pixel(board, 1, 8)));
  await board.getByRole("button", { name: "Confirm" }).tap();
  await answered(2);
  await page.mouse.move(...(await pixel(board, 4.5, 8.5)));
  await page.mouse.down();
  await page.mouse.move(...(await pixel(board, 5.5, 8.5)), { steps: 3 });
  await page.mouse.up();
  await answered(4);
  for (const key of ["m", "r", "Enter"]) await page.keyboard.press(key);
  await answered(6);
  assert.match(await replay.getAttribute("moves"), /^a1h \w+ f1 \w+ ..v \w+$/);
  assert.equal(await page.evaluate("scrollY"), 0);

  await replay.getByRole("button", { name: "Start" }).click();
  await page.keyboard.press("ArrowRight");
  await replay.getByText("Move 1 of 6: You plays a1h.").waitFor();
  assert.equal(
    await replay.getByRole("img").getAttribute("aria-label"),
    "Blue on e1, Orange on e9. Walls: a1h.",
  );
  assert.equal(
    await replay.evaluate(
      (it) =>
        it.ownerDocument.defaultView.getComputedStyle(it.shadowRoot.querySelector(".top")).fill,
    ),
    "rgb(46, 139, 87)",
  );
  await page.close();
}

async function serve(t) {
  writeFileSync("page.html", PAGE);
  const server = await requireTool("esbuild").context({});
  t.after(() => server.dispose());
  const { port } = await server.serve({ ...LOCAL, servedir: "." });
  return `http://${LOCAL.host}:${port}/page.html`;
}

test("a replay draws what the rules draw, on every board, and names stay text", async (t) => {
  const [page, board, replay] = await open(await serve(t));
  for (const setup of [{}, { size: 5, first: 2 }, { size: 7, players: 4 }]) {
    const game = new Game(new Position(setup).play("a1v").play("b2h"));
    for (let ply = 0; ply < 12 && !game.winner; ply++)
      game.play(game.legalMoves().at(ply % 3 ? 0 : -1));
    await page.evaluate(`(async () => {
      const { Game, Position } = await import("./node_modules/quoridor-rs/index.js");
      const [board, replay] = document.querySelectorAll("quoridor-board, quoridor-replay");
      const { start, moves } = ${JSON.stringify(game)};
      Object.assign(board, { bot: null, game: new Game(Position.parse(start), moves) });
      replay.setAttribute("start", start);
      replay.setAttribute("moves", moves.join(" "));
    })()`);
    const picture = (element) =>
      element
        .locator(".board :is(.tile, .placed, .pawn)")
        .evaluateAll((parts) => parts.map((it) => it.outerHTML).sort());
    assert.deepEqual(await picture(replay), await picture(board));
  }
  await replay.evaluate((it) => it.setAttribute("names", '["<b>A, B</b>"]'));
  await replay.getByText("<b>A, B</b>", { exact: true }).waitFor();
  await replay.evaluate((it) => it.setAttribute("moves", "1. b1 i9"));
  await replay.getByText("i9 is not a move on this board").waitFor();
});

test("a board takes a bot of one's own, and says why one fails", async (t) => {
  const [, board] = await open(await serve(t));
  await board.evaluate((it) => {
    it.bot = { name: "Mine", choose: () => ({ move: "e2" }) };
    it.setAttribute("player", "2");
  });
  await board.getByText("Orange moves to e2. Your turn.").waitFor();
  await board.evaluate((it) => it.play("e8"));
  await board.locator(".Refusal").getByText("cannot be played").waitFor();
  await board.evaluate((it) => it.setAttribute("bot", "nobody"));
  await board.locator(".Refusal").getByText("There is no bot").waitFor();
});

test("a tournament's site and a run's report replay their games from a folder", async () => {
  const name = "<img src=x onerror=alert(1)>, </script>";
  const bots = [
    [name, "hard"],
    ["easy", "easy"],
    ["absent", "ugi:./nothing"],
  ];
  writeFileSync(
    "roster.toml",
    bots.map(([name, bot]) => `[[bot]]\nname = "${name}"\nbot = "${bot}"\n`).join(""),
  );
  quoridor("tournament", "roster.toml", "--out", "class");
  quoridor(
    "sim",
    "hard",
    "easy",
    "medium",
    "--games",
    "6",
    "--out",
    "run",
    "--with",
    `1:name=${name}`,
  );
  for (const file of ["class/site/index.html", "run/report.html"]) {
    const [page, , replay] = await open(pathToFileURL(file).href, {
      viewport: { width: 320, height: 568 },
    });
    await page.locator(".cross a").first().click();
    await page.locator(".pairing[open] details summary").first().click();
    await replay.getByRole("button", { name: "End" }).click();
    await replay.getByText(`${name} plays`).waitFor();
    assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 320, file);
  }
});

test("the example page plays from plain files", async (t) => play(await serve(t)));

test("it plays in Vite's server, and in what Vite builds", async (t) => {
  mkdirSync("app");
  const imports = /\.\/node_modules\/quoridor-rs(?:\/index)?(.*)\.js/g;
  writeFileSync("app/index.html", PAGE.replace(imports, "quoridor-rs$1"));
  const settings = { root: "app", logLevel: "error", server: LOCAL, preview: LOCAL };

  const server = await (await vite.createServer(settings)).listen();
  t.after(() => server.close());
  await play(server.resolvedUrls.local[0]);

  await vite.build(settings);
  const preview = await vite.preview(settings);
  t.after(() => preview.close());
  await play(preview.resolvedUrls.local[0]);
});

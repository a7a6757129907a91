import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { Game, Position } from "quoridor-rs";
import { Bot } from "quoridor-rs/bots";
import { review } from "quoridor-rs/review";
import { quoridor } from "./support.js";

const ENDLESS = "expert:nodes=1000000000000";

test("a seed gives the answer of the command line", async () => {
  const position = new Position().play("e2").play("d6h");
  const where = ["--position", String(position)];
  for (const name of ["random", "easy", "hard", "rival:elo=600", "expert:nodes=900,multipv=2"]) {
    for (const seed of [0, 5, 2n ** 64n - 1n]) {
      const theirs = quoridor("analyze", "--bot", name, "--seed", String(seed), ...where);
      assert.deepEqual(await new Bot(name, { seed }).choose(position), theirs);
    }
  }
});

test("many calls at once are each answered, with new draws", async () => {
  const choose = (bot) => Promise.all(Array.from({ length: 40 }, () => bot.choose(new Game())));
  const [first, again] = await Promise.all([choose(new Bot("random")), choose(new Bot("random"))]);
  assert.deepEqual(first, again);
  assert.ok(new Set(first.map(({ move }) => move)).size > 1);
});

test("a signal ends searches that run and those that wait, and the bots go on", async () => {
  const controller = new AbortController();
  const options = { signal: controller.signal, onProgress: () => controller.abort() };
  const searches = Array.from({ length: 300 }, () => new Bot(ENDLESS).choose(new Game(), options));
  await Promise.all(searches.map((search) => assert.rejects(search, { name: "AbortError" })));
  await assert.rejects(new Bot("easy").choose(new Game(), options), { name: "AbortError" });
  assert.equal((await new Bot("medium").choose(new Position())).move, "e2");
});

test("a listener that throws ends its search", async () => {
  const onProgress = () => assert.fail("from the listener");
  await assert.rejects(new Bot(ENDLESS).choose(new Game(), { onProgress }), /from the listener/);
});

test("a review finds the blunder", async () => {
  const game = new Game(Position.parse("// a8 i2 / 0 0 / 1"), ["b8", "i1"]);
  const shares = [];
  const result = await review(game, { nodesPerPly: 100, onProgress: (it) => shares.push(it) });
  assert.deepEqual([result.turningPoint, result.findings[0].better, shares.at(-1)], [1, "a9", 1]);
});

test("bad input is rejected with its reason", async () => {
  const over = Position.parse("// e9 a5 / 0 0 / 2");
  const error = (message) => ({ name: "QuoridorError", message });
  await assert.rejects(new Bot("harder").choose(new Game()), error(/the bots are: random/));
  await assert.rejects(new Bot("easy").choose(over), error(/game is over/));
  await assert.rejects(new Bot("easy").choose("e2"), TypeError);
  await assert.rejects(review(new Game(new Position({ players: 4 }))), error(/two/));
  await assert.rejects(new Bot("easy").choose(new Game(), AbortSignal.abort()), /the options are/);
  await assert.rejects(review(new Game(), { nodesPerPly: -5 }), error(/nodesPerPly is from/));
  assert.throws(() => new Bot("easy", { seed: -1 }), error(/a seed is from 0/));
});

test("a Node that is too old is told so", () => {
  const input = `
    delete process.getBuiltinModule;
    const { Position } = await import("quoridor-rs");
    const { Bot } = await import("quoridor-rs/bots");
    await new Bot("easy").choose(new Position()).catch((error) => console.log(error.message));`;
  const output = execFileSync(process.execPath, ["--input-type=module"], { input });
  assert.match(String(output), /Node 22.3 or later/);
});

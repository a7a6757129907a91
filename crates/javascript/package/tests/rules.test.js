import assert from "node:assert/strict";
import { test } from "node:test";
import { actionOf, Game, mask, moveOf, observation, Position } from "quoridor-rs";
import { readGames, writeGame } from "quoridor-rs/records";
import { quoridor } from "./support.js";

const CROWDED = "d4f4e7 / a2a8 / e4 e6 / 7 8 / 2";

test("a position says what the program says", () => {
  for (const text of [CROWDED, "b2 /  / c1 a3 c5 e3 / 1 2 2 2 / 4 / 5"]) {
    const position = Position.parse(text);
    const shown = quoridor("show", "--position", text);
    assert.deepEqual(
      [String(position), position.turn, position.winner, position.steps, position.wallsLeft],
      [shown.position, shown.turn, shown.winner, shown.steps, shown.walls_left],
    );
  }
});

test("playing gives a new position", () => {
  const start = new Position({ size: 5, players: 4, walls: 1, first: 2 });
  const after = start.play(" B3 ").play("a1h");
  assert.deepEqual([start.pawns, start.walls], [["c1", "a3", "c5", "e3"], []]);
  assert.deepEqual([after.pawns[1], after.walls, after.size, after.players], ["b3", ["a1h"], 5, 4]);
  assert.equal(new Position().legalMoves().length, 131);
  assert.deepEqual(new Position().play("e1h").play("e8").shortestMoves(), ["d1"]);
});

test("positions are values", () => {
  const position = Position.parse(CROWDED);
  const same = position.mirrored().mirrored();
  assert.ok(position.equals(same) && !position.equals(position.mirrored()));
  assert.equal(position.key, same.key);
  assert.equal(JSON.stringify(position), `"${CROWDED}"`);
  assert.throws(() => (position.notation = ""), TypeError);
});

test("a game is played and taken back", () => {
  // Some frameworks wrap all state in proxies.
  const game = new Proxy(new Game(new Position(), ["e2", "e8", "Vd7"]), {});
  assert.equal(game.undo(), "d7v");
  assert.throws(() => game.play("e4"), { name: "IllegalMoveError" });
  assert.deepEqual(game.moves, ["e2", "e8"]);
  assert.deepEqual(game.positions(), [game.start, new Position().play("e2"), game.position]);
});

test("actions and observations are as the mover sees the board", () => {
  const position = new Position().play("e2");
  assert.deepEqual([moveOf(position, 0), actionOf(position, "h8h")], ["e8", 12]);
  assert.deepEqual([...mask(position).slice(0, 4)], [1, 1, 0, 1]);
  assert.equal(observation(position).indexOf(1), 4);
  assert.equal(observation(position, { distances: true }).length, 8 * 81);
});

test("bad input throws its reason, however often, and the module lives on", () => {
  const start = new Position();
  const cases = [
    [() => start.play("e3"), "IllegalMoveError", /"e3" cannot be played: the pawn on e1/],
    [() => start.play(5), "TypeError", /must be a string/],
    [() => start.play("x".repeat(10_001)), "QuoridorError", /at most 10000/],
    [() => moveOf(start, -1), "IllegalMoveError", /from 0 to 140/],
    [() => moveOf(start, 2 ** 32), "IllegalMoveError", /from 0 to 140/],
    [() => mask(CROWDED), "TypeError", /expected a Position/],
    [() => new Position({ size: 265 }), "QuoridorError", /3, 5, 7 or 9/],
    [() => new Position({ size: 9.5 }), "QuoridorError", /whole number/],
    [() => new Position({ player: 4 }), "TypeError", /no option player/],
    [() => new Position(CROWDED), "TypeError", /the options are/],
    [() => new Position({ players: 4 }).mirrored(), "QuoridorError", /order of play/],
    [() => Position.parse("// e1 e1 / 1 1 / 1"), "QuoridorError", /two pawns stand on e1/],
    [() => writeGame(new Game(), { winner: 3 }), "QuoridorError", /from 1 to 2/],
  ];
  for (let round = 0; round < 1000; round++) {
    for (const [call, name, message] of cases) assert.throws(call, { name, message });
  }
  assert.equal(start.play("e2").turn, 2);
});

test("a bad game throws unless it is handled, and a record reads back", () => {
  const text = '[Site "Zoë"]\n1. e2 e8 1-0\n\n1. e2 e9\n\n1. d1 d9 *\n';
  assert.throws(() => readGames(text), { name: "RecordError", line: 4, ply: 2 });
  const errors = [];
  const bytes = Buffer.from(`\ufeff${text}`, "utf16le");
  const [first, last] = readGames(bytes, { onError: (error) => errors.push(error) });
  assert.deepEqual([first.moves, first.winner, first.tags], [["e2", "e8"], 1, { Site: "Zoë" }]);
  assert.deepEqual([last.game.position.pawns, errors.length], [["d1", "d9"], 1]);
  assert.equal(writeGame(first.game, { winner: 1, tags: first.tags }), first.text);
});

test("a record gives its tree, and a game its link", () => {
  const [{ tree, game }] = readGames("1. e2 {ahead} e8 (1... e2h!? {early}) *");
  const [e2] = tree.children;
  assert.deepEqual(
    [tree.move, e2.move, e2.comment, e2.children[0].move],
    [null, "e2", "ahead", "e8"],
  );
  assert.deepEqual(e2.children[1], { move: "e2h", comment: "early", signs: "!?", children: [] });
  assert.equal(game.link, "e2e8");
});

import pickle

import pytest
import quoridor_rs as q

TEXT = '[Site "Zoë"]\n1. e2 e8 (1... d9) 1-0\n\n1. e2 e9\n\n1. d1 d9 *\n'


def test_a_bad_game_raises_unless_it_is_handled(tmp_path):
    path = tmp_path / "games.txt"
    path.write_text(TEXT, encoding="utf-16")
    with pytest.raises(q.RecordError, match="line 4, ply 2: e9 cannot be played"):
        list(q.read_games(path))

    errors = []
    first, last = q.read_games(path, on_error=errors.append)
    assert (first.moves, first.winner, first.tags) == (["e2", "e8"], 1, {"Site": "Zoë"})
    assert (last.game.position.pawns, last.winner) == (("d1", "d9"), None)
    assert [(error.line, error.ply) for error in errors] == [(4, 2)]
    assert "(1... d9)" in str(pickle.loads(pickle.dumps(first)))


def test_a_record_reads_back():
    game = q.Game(q.Position(size=5, players=4), ["c2", "b3"])
    record = q.Record(game, winner=4, tags={"Player1": 'A "B"'})
    assert list(q.parse_games(str(record))) == [record]
    assert next(q.parse_games("c2 c4", size=5)).game.position.size == 5


def test_a_missing_file_raises_at_once(tmp_path):
    with pytest.raises(FileNotFoundError, match="nothing"):
        q.read_games(tmp_path / "nothing")


def test_a_record_gives_its_tree_with_comments() -> None:
    start = q.Record.parse("1. e2!? {Straight on.} (1. d1 e8) e8").tree
    main, side = start.children
    assert (start.move, main.move, side.move) == (None, "e2", "d1")
    assert (main.comment, main.signs, side.comment) == ("Straight on.", "!?", None)
    assert side.children[0].game.moves == ["d1", "e8"]


def test_the_link_of_a_game_reads_as_that_game() -> None:
    game = q.Game(q.Position(size=5), ["c2", "a1h"])
    assert q.Record.parse(f"https://example.org/#{game.link}").game == game

import copy
import pickle
from xml.etree import ElementTree

import pytest
import quoridor_rs as q

CROWDED = "d4f4e7 / a2a8 / e4 e6 / 7 8 / 2"


def test_a_position_says_what_the_program_says(quoridor):
    for text in [CROWDED, "b2 /  / c1 a3 c5 e3 / 1 2 2 2 / 4 / 5"]:
        position, shown = q.Position.parse(text), quoridor("show", "--position", text)
        assert str(position) == shown["position"]
        assert (position.turn, position.winner) == (shown["turn"], shown["winner"])
        assert list(position.steps) == shown["steps"]
        assert list(position.walls_left) == shown["walls_left"]


def test_playing_gives_a_new_position():
    start = q.Position(size=5, players=4, walls=1, first=2)
    after = start.play(" B3 ").play("a1h")
    assert (start.pawns, start.walls) == (("c1", "a3", "c5", "e3"), ())
    assert (after.pawns[1], after.walls, after.size, after.players) == ("b3", ("a1h",), 5, 4)
    assert len(q.Position().legal_moves()) == 131
    assert q.Position().play("e1h").play("e8").shortest_moves() == ["d1"]


def test_positions_are_values():
    position = q.Position.parse(CROWDED)
    same = position.mirrored().mirrored()
    assert {position: 1}[same] == 1 and position.key == same.key
    assert position != position.mirrored() and position != CROWDED
    assert pickle.loads(pickle.dumps(position)) == position
    with pytest.raises(AttributeError):
        position.turn = 1


def test_a_position_shows_itself():
    position = q.Position.parse(CROWDED)
    assert repr(position) == f'{position.diagram()}Position.parse("{CROWDED}")'
    picture = ElementTree.fromstring(position._repr_svg_())
    assert len(picture.findall("{*}circle")) == 2
    assert len(picture.findall("{*}rect")) == 1 + 81 + 5


def test_a_game_is_played_taken_back_and_copied():
    game = q.Game(moves=["e2", "e8", "Vd7"])
    other = copy.deepcopy(game)
    assert (game.undo(), game.moves, other.opening) == ("d7v", ["e2", "e8"], "Sidewall")
    assert game.positions() == [game.start, q.Position().play("e2"), game.position]
    with pytest.raises(q.IllegalMoveError):
        game.play("e4")
    assert str(game) == "1. e2 e8 *"


@pytest.mark.parametrize(
    ("call", "reason"),
    [
        (lambda: q.Position().play("e3"), '"e3" cannot be played: the pawn on e1 moves one'),
        (lambda: q.Position().play("\x1b" + "x" * 10**6), r"u\{1b\}x{39}\.\.\."),
        (lambda: q.Position().play("\ud800"), "surrogate"),
        (lambda: q.Position(size=4), "3, 5, 7 or 9"),
        (lambda: q.Position(size=10**30), "out of range"),
        (lambda: q.Position(players=3), "2 or 4"),
        (lambda: q.Position(walls=-1), "0 to 20"),
        (lambda: q.Position(first=3), "no player 3"),
        (lambda: q.Position(players=4).mirrored(), "order of play"),
        (lambda: q.Position.parse("// e1 e1 / 1 1 / 1"), "two pawns stand on e1"),
        (lambda: q.Game().undo(), "no move"),
        (lambda: q.Record(q.Game(), winner=3), "from 1 to 2"),
    ],
)
def test_bad_input_has_a_reason(call, reason):
    with pytest.raises(ValueError, match=reason):
        call()

import _thread
import copy
import multiprocessing
import os
import pickle
import shlex
import signal
import threading

import pytest
import quoridor_rs as q

ENDLESS = f"expert:nodes={2**62}"


@pytest.mark.parametrize("name", ["random", "easy", "hard", "rival:elo=600", "expert:nodes=900"])
def test_a_seed_gives_the_move_of_the_command_line(quoridor, name):
    position = q.Position().play("e2").play("d6h")
    for seed in [0, 5, 2**64 - 1]:
        ours = q.Bot(name, seed=seed).choose(position)
        theirs = quoridor("analyze", "--bot", name, "--seed", seed, "--position", position)
        for field in ["move", "pv", "score", "chance", "proven", "depth", "nodes"]:
            assert getattr(ours, field) == theirs[field]


def test_a_bot_goes_on_drawing_and_a_copy_draws_the_same():
    bot = q.Bot("random")
    bot.choose(q.Position())
    twin = copy.copy(bot)
    moves = [bot.choose(q.Position()).move for _ in range(9)]
    assert len(set(moves)) > 1
    assert moves == [twin.choose(q.Game()).move for _ in range(9)]


def test_an_outside_engine_is_started_once_and_again_after_close(engine, pids):
    bot = q.Bot(engine)
    assert [bot.choose(q.Game(moves=moves)).move for moves in ([], ["e2"])] == ["e2", "e8"]
    assert len(pids()) == 1
    bot.close()
    assert bot.choose(q.Position()).move == "e2"
    assert len(pids()) == 2
    assert pickle.loads(pickle.dumps(bot)).choose(q.Position()).move == "e2"


@pytest.mark.skipif(not hasattr(os, "fork"), reason="only Unix forks")
@pytest.mark.filterwarnings("ignore:.*multi-threaded, use of fork")
def test_a_fork_starts_an_engine_of_its_own_and_leaves_its_parents(engine, pids):
    def play_and_close():
        assert bot.choose(q.Position()).move == "e2"
        bot.close()

    bot = q.Bot(engine)
    fork = multiprocessing.get_context("fork").Process(target=play_and_close)
    fork.start()
    fork.join()
    assert fork.exitcode == 0
    play_and_close()
    assert len(pids()) == 2
    for pid in pids():
        with pytest.raises(ProcessLookupError):
            os.kill(pid, 0)


def test_an_outside_engine_reviews(root):
    game = q.Game(q.Position.parse("// a8 i2 / 0 0 / 1"), ["b8", "i1"])
    engine = "ugi:" + shlex.join([str(root / "target/debug/quoridor"), "engine"])
    assert q.review(game, engine, nodes_per_ply=100)["turning_point"] == 1


def test_lines_and_proofs():
    analysis = q.Bot("expert:multipv=2,nodes=99").choose(q.Position.parse("// a8 i2 / 0 0 / 1"))
    assert [line.proven for line in analysis.lines] == ["win", "loss"]
    assert (analysis.move, analysis.score, analysis.chance) == ("a9", 29999, 1.0)
    assert pickle.loads(pickle.dumps(analysis)) == analysis


def test_a_review_finds_the_blunder():
    game = q.Game(q.Position.parse("// a8 i2 / 0 0 / 1"), ["b8", "i1"])
    review = q.review(game, nodes_per_ply=100)
    assert (review["turning_point"], review["findings"][0]["better"]) == (1, "a9")


@pytest.mark.parametrize(
    "work",
    [
        lambda: q.Bot(ENDLESS).choose(q.Position()),
        lambda: q.review(q.Game(moves=["e2"]), nodes_per_ply=2**32 - 1),
        lambda: q.simulate([ENDLESS, "easy"]),
    ],
)
def test_another_thread_can_interrupt_a_search(work):
    # A shell starts a background job with this signal ignored.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.2, _thread.interrupt_main).start()
        work()


@pytest.mark.parametrize(
    ("call", "reason"),
    [
        (lambda: q.Bot("harder"), "the bots are: random, easy"),
        (lambda: q.Bot("expert:nodes=0"), "nodes"),
        (lambda: q.Bot("ugi:./no-such-engine"), "cannot start"),
        (lambda: q.Bot("easy", seed=-1), "out of range"),
        (lambda: q.Bot("easy").choose(q.Position.parse("// e9 a5 / 0 0 / 2")), "game is over"),
        (lambda: q.review(q.Game(q.Position(players=4))), "two"),
        (lambda: q.review(q.Game(), "random"), "score"),
    ],
)
def test_bad_input_has_a_reason(call, reason):
    with pytest.raises(ValueError, match=reason):
        call()

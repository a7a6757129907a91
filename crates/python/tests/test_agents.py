import shlex
import subprocess
import sys
import threading
import traceback

import pytest
import quoridor_rs as q


def runner(position):
    return (position.shortest_moves() or position.legal_moves())[0]


def test_a_match_is_that_of_the_command_line(quoridor):
    ours = q.simulate(["easy", q.Bot("medium")], games=20, seed=3, size=5, adjudicate=True)
    flags = ["--games", 20, "--seed", 3, "--size", 5, "--adjudicate"]
    theirs = quoridor("sim", "easy", "medium", *flags)
    assert ours | {"timing": None} == theirs | {"timing": None}


def test_an_agent_gets_what_it_asks_for_on_the_callers_thread():
    def curious(position, game, rng, limits):
        assert (game.position, limits.nodes, limits.clock) == (position, 7, None)
        assert threading.current_thread() is threading.main_thread()
        return rng.choice(position.legal_moves())

    reports = [q.simulate([curious, runner], 8, nodes=7, threads=count) for count in (1, 2)]
    assert (reports[0]["bots"], reports[0]["wins"]) == (["curious", "runner"], [0, 8])
    assert reports[0]["digest"] == reports[1]["digest"]
    assert q.simulate([runner, "runner", "easy", runner], 4, players=4)["games"] == 4


def test_an_exception_arrives_with_its_traceback_and_counts_no_forfeit(tmp_path):
    def agent(position):
        return runner(position) if is_mended else 1 / 0

    is_mended = False
    with pytest.raises(ZeroDivisionError) as caught:
        q.simulate([agent, "easy"], 4, out=tmp_path)
    assert traceback.extract_tb(caught.tb)[-1].name == "agent"
    is_mended = True
    assert q.simulate([agent, "easy"], 4, out=tmp_path)["forfeits"] == [0, 0]

    is_mended = False
    with pytest.raises(ValueError, match="has games already"):
        q.simulate([agent, "easy"], 4, out=tmp_path)
    assert q.simulate([agent, "easy"], 4, out=tmp_path, resume=True)["games"] == 4


@pytest.mark.parametrize(
    ("bots", "arguments", "reason"),
    [
        ([lambda _: "a5", "easy"], {}, '<lambda>, in the position .*: "a5" cannot be played'),
        ([lambda _: None, "easy"], {}, "not None"),
        (["easy"], {}, "2 to 16"),
        (["easy", "nobody"], {}, "no bot"),
        (["easy", "easy"], {"games": -1}, "out of range"),
        (["easy", "easy"], {"tc": "soon"}, "10\\+0.1"),
    ],
)
def test_bad_input_has_a_reason(bots, arguments, reason):
    with pytest.raises(ValueError, match=reason):
        q.simulate(bots, **arguments)


def test_the_example_engines_play_and_one_is_tuned(quoridor, root):
    def engine(name):
        return "ugi:" + shlex.join([sys.executable, str(root / "examples" / name)])

    report = quoridor("sim", engine("runner.py"), engine("bare_ugi.py"), "--games", 10)
    assert report["forfeits"] == [0, 0] and report["wins"][0] > report["wins"][1]
    flags = ["--param", "min_gain=4,1,8", "--games", 8, "--size", 5]
    assert 1 <= quoridor("tune", engine("runner.py"), *flags)["values"]["min_gain"] <= 8


def test_an_engine_gets_its_options_and_ends_on_an_exception():
    script = "import quoridor_rs as q; q.serve_ugi(lambda _, n: print(n) or 1 / 0, options=OPTIONS)"
    command = [sys.executable, "-c", script.replace("OPTIONS", "{'n': (1, 0, 9)}")]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(command, text=True, **pipes) as engine:
        print("setoption name n value 7\ngo", file=engine.stdin, flush=True)
        assert engine.wait() == 1
        errors = engine.stderr.read()
    assert errors.startswith("7\n") and "ZeroDivisionError" in errors

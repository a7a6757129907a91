import inspect
import json
import multiprocessing
import os
import re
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


def test_each_flag_of_the_command_line_has_a_keyword(root):
    promised = (root / "fixtures/promises/quoridor/commands.txt").read_text("utf-8")
    flags = {flag.replace("-", "_") for flag in re.findall(r"quoridor sim --([\w-]+)", promised)}
    others = flags - set(inspect.signature(q.simulate).parameters)
    assert others == {"help", "json", "must_pass", "with"}


def test_a_shard_with_scores_and_settings_is_that_of_the_command_line(quoridor, tmp_path):
    keywords = {"size": 5, "scores": True, "shard": "2/3", "grace_ms": 7, "names": ["ann", None]}
    keywords["bot_settings"] = [{"nodes": 50, "options": {"hash": 1}}, {}]
    ours = q.simulate(["expert", "easy"], 12, out=tmp_path / "ours", **keywords)
    flags = "--size 5 --scores --shard 2/3 --grace-ms 7 --games 12"
    flags += " --with 1:name=ann --with 1:nodes=50 --with 1:option.hash=1"
    theirs = quoridor("sim", "expert", "easy", *flags.split(), "--out", tmp_path / "theirs")
    assert ours | {"timing": None} == theirs | {"timing": None}
    assert (ours["bots"], ours["games"]) == (["ann", "easy"], 4)
    games = (tmp_path / "ours/games.jsonl").read_text().splitlines()
    assert any(json.loads(games[0])["scores"])


def test_one_game_is_replayed(quoridor):
    ours = q.simulate(["easy", "hard"], replay=3)
    theirs = quoridor("sim", "easy", "hard", "--replay", 3)
    times = {"think_ns": None, "worst_ns": None}
    assert ours | times == theirs | times


def test_an_engine_has_its_log_and_its_grace_and_a_forfeit_warns(tmp_path):
    script = "import quoridor_rs as q, time; q.serve_ugi(lambda _: time.sleep(1000))"
    sleeper = "ugi:" + shlex.join([sys.executable, "-c", script])
    keywords = {"names": ["sleeper", "mine"], "ms": 1, "grace_ms": 20, "log": tmp_path}
    with pytest.warns(RuntimeWarning, match="games: 2. The first is replay=1, lost by sleeper"):
        report = q.simulate([sleeper, runner], 2, **keywords)
    assert (report["bots"], report["forfeits"]) == (["sleeper", "mine"], [2, 0])
    assert "21 ms" in report["first_forfeits"][0]["reason"]
    assert any("> go movetime 1" in log.read_text() for log in tmp_path.iterdir())


@pytest.mark.skipif(not hasattr(os, "fork"), reason="only Unix forks")
@pytest.mark.filterwarnings("ignore:.*multi-threaded, use of fork")
def test_a_worker_that_an_agent_forks_holds_up_neither_engine_nor_folder(engine, tmp_path):
    pools = []

    def agent(position):
        if not pools:
            pools.append(multiprocessing.get_context("fork").Pool(1))
        return pools[0].apply(runner, [position])

    try:
        for _ in range(2):
            report = q.simulate([agent, engine], 2, out=tmp_path / "run", resume=True)
    finally:
        pools[0].terminate()
    assert (report["games"], report["forfeits"]) == (2, [0, 0])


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
        (["easy", "easy"], {"shard": "3/2"}, "no shard 3/2"),
        (["easy", "easy"], {"shard": "1/2", "sprt": (0, 5)}, "give games"),
        (["easy", "easy"], {"scores": True}, "the folder out"),
        (["easy", "easy"], {"replay": 0}, "game"),
        (["easy", "easy"], {"names": ["ann"]}, "each of the 2 bots"),
        (["easy", "easy"], {"names": ["ann", ""]}, "1 to 100 printable"),
        (["easy", "easy"], {"bot_settings": [{}, {"node": 1}]}, "unknown field `node`"),
        (["easy", "qtp:./engine"], {"bot_settings": [{}, {"nodes": 1}]}, "cannot be told nodes"),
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

"""Batched agents, executors and the vector environment."""

import multiprocessing
import pathlib
import shlex
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import gymnasium
import numpy as np
import pytest
import quoridor_rs as q


def runs(position):
    return position.shortest_moves()[0]


def all_run(batch):
    return [batch.encoding.action_of(position, runs(position)) for position in batch]


def results(report):
    return [report.get(key) for key in ("games", "wins", "digest", "pentanomial", "sprt")]


@pytest.mark.parametrize(
    ("others", "keywords"),
    [
        (["medium"], {"adjudicate": True}),
        (["expert:nodes=50"], {"size": 5}),
        (["easy", "random", "easy"], {"players": 4}),
        (["easy"], {"sprt": (0, 30)}),
    ],
)
def test_a_batched_agent_plays_the_games_of_a_plain_one(others, keywords):
    sizes = []

    def counting(batch):
        sizes.append(len(batch))
        return all_run(batch)

    plain, batched = (
        q.simulate([agent, *others], 300, **keywords) for agent in (runs, q.batched(counting))
    )
    assert results(plain) == results(batched)
    assert max(sizes) > 200


def test_a_batched_agent_fails_as_a_plain_one_does():
    with pytest.raises(q.IllegalMoveError, match="game 0"):
        q.simulate([q.batched(lambda batch: [140] * len(batch)), "easy"], 10)
    with pytest.raises(ValueError, match="one action for each"):
        q.simulate([q.batched(lambda batch: [0] * 99), "easy"], 10)
    with pytest.raises(TypeError, match=r"take `\.actions`"):
        q.simulate([q.batched(q.Bot("easy").label), "easy"], 10)
    with pytest.raises(ValueError, match="clock"):
        q.simulate([q.batched(all_run), "easy"], 10, tc="1+0")
    replayed = [q.simulate([it, "easy"], 4, replay=3) for it in (runs, q.batched(all_run))]
    assert replayed[0]["moves"] == replayed[1]["moves"]


def test_an_executor_gives_the_report_of_one_machine(tmp_path):
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        for keywords in [{"games": 1001}, {"sprt": (0, 20)}, {"games": 50, "shard": "2/3"}]:
            alone = q.simulate(["medium", "easy"], **keywords)
            assert results(q.simulate(["medium", "easy"], executor=pool, **keywords)) == results(
                alone
            )
        for _ in range(2):
            kept = q.simulate(["medium", "easy"], 100, executor=pool, out=tmp_path)
            assert results(kept) == results(q.simulate(["medium", "easy"], 100))


def test_agents_play_on_an_executor():
    with ThreadPoolExecutor(2) as pool:
        spread = q.simulate([q.batched(all_run), runs, "easy"], 60, executor=pool)
    assert spread["digest"] == q.simulate([runs, runs, "easy"], 60)["digest"]


def test_a_worker_that_differs_is_refused(tmp_path, engine):
    class Older(ThreadPoolExecutor):
        def submit(self, function, version, *arguments):
            return super().submit(function, "0.0.9", *arguments)

    with Older() as pool, pytest.raises(ValueError, match=r"worker is refused.*0\.0\.9"):
        q.simulate(["easy", "easy"], 10, executor=pool)

    class OtherSeed(ThreadPoolExecutor):
        def submit(self, function, version, bots, arguments):
            return super().submit(function, version, bots, arguments | {"seed": 2})

    with OtherSeed() as pool, pytest.raises(ValueError, match="other settings"):
        q.simulate(["easy", "easy"], 10, executor=pool)

    script = tmp_path / "engine.py"

    def edit():
        script.write_text(script.read_text() + "\n")

    with ThreadPoolExecutor(1, initializer=edit) as pool, pytest.raises(ValueError, match="files"):
        q.simulate([engine, "easy"], 2, executor=pool)


@pytest.mark.parametrize("opponent", ["runner", runs, q.batched(all_run)])
@pytest.mark.parametrize(
    "keywords", [{}, {"player": 2}, {"max_plies": 5}, {"player": 2, "size": 3}]
)
def test_the_vector_environment_goes_as_the_plain_one(opponent, keywords):
    # Without walls, and away from the other pawn's file, all runners choose alike.
    keywords = {"size": 5, "walls": 0, **keywords}
    native = gymnasium.make_vec("quoridor_rs:Quoridor-v0", 3, opponent=opponent, **keywords)
    plain = gymnasium.make_vec("quoridor_rs:Quoridor-v0", 3, "sync", opponent=runs, **keywords)
    assert type(native) is q.gymnasium.QuoridorVectorEnv
    (*ours, info), (*theirs, their_info) = native.reset(seed=0), plain.reset(seed=0)
    for _ in range(30):
        assert all(map(np.array_equal, ours, theirs))
        assert np.array_equal(info["action_mask"], their_info["action_mask"])
        actions = np.array([it.argmax() if it.any() else 0 for it in info["action_mask"]])
        actions[np.flatnonzero(info["action_mask"][:, 1])] = 1
        (*ours, info), (*theirs, their_info) = native.step(actions), plain.step(actions)


def test_the_vector_environments_opponent_sees_the_game_so_far():
    seen = []

    def agent(position, game):
        seen.append(game.moves)
        return position.shortest_moves()[0]

    example = pathlib.Path(__file__).parents[3] / "examples" / "bare_ugi.py"
    # That engine takes games only from the standard start.
    for opponent in [agent, "ugi:" + shlex.join([sys.executable, str(example)])]:
        env = q.gymnasium.QuoridorVectorEnv(1, opponent)
        env.reset()
        env.step([1])
        env.step([1])
        env.close()
    assert seen == [["f1"], ["f1", "e8", "g1"]]


def test_the_vector_environment_repeats_and_refuses_an_illegal_action():
    def play(seed):
        env = q.gymnasium.QuoridorVectorEnv(20, "random", player=None, players=4)
        env.reset(seed=seed)
        with pytest.raises(q.IllegalMoveError, match="game 19"):
            env.step([*env.action_masks().argmax(1)[:19], 140])
        return env.step(env.action_masks().argmax(1))[0]

    assert np.array_equal(play(1), play(1)) and not np.array_equal(play(1), play(2))
    env = q.gymnasium.QuoridorVectorEnv(2, illegal_loses=True)
    env.reset()
    with pytest.raises(ValueError, match="reset_mask"):
        env.reset(options={"reset_mask": np.array([True, False])})
    assert [list(it) for it in env.step([0, 140])[1:3]] == [[0, -1], [False, True]]


def test_absurd_arguments_are_refused_at_once():
    for keywords in [{"num_envs": 0}, {"threads": 0}, {"threads": 1025}, {"player": 0}]:
        with pytest.raises(ValueError):
            q.gymnasium.QuoridorVectorEnv(**keywords)
    for games_at_once in [0, -1, 4097]:
        with pytest.raises(ValueError):
            q.simulate([q.batched(all_run), "easy"], 2, games_at_once=games_at_once)
    with pytest.raises(TypeError, match="Executor, not 2"):
        q.simulate(["easy", "easy"], 2, executor=2)


def test_a_batched_agent_takes_any_truth_for_distances():
    def checks(batch):
        assert batch.encoding.shape[0] == 8
        return all_run(batch)

    assert q.simulate([q.batched(checks, distances=1), "easy"], 2)["games"] == 2


def test_every_environment_renders_pixels():
    single = gymnasium.make("quoridor_rs:Quoridor-v0", render_mode="rgb_array")
    vector = gymnasium.make_vec("quoridor_rs:Quoridor-v0", 1, render_mode="rgb_array")
    zoo = q.pettingzoo.env(render_mode="rgb_array")
    for env in (single, vector, zoo):
        env.reset()
    image = single.render()
    assert np.array_equal(image, zoo.render()) and np.array_equal(image, vector.render()[0])
    assert (image.shape, image.dtype) == ((432, 392, 3), np.uint8)
    # The middle of e1 has the first pawn's blue.
    assert list(image[356, 196]) == [0x2F, 0x74, 0xEE]

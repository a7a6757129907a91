import copy
import pickle
from concurrent.futures import ThreadPoolExecutor

import gymnasium
import numpy as np
import pytest
import quoridor_rs as q
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test


def test_a_batch_agrees_with_single_positions_and_keeps_old_arrays():
    batch = q.Batch(16, size=5, distances=True, seed=1)
    encoding, kept, wins = batch.encoding, batch.observations, 0
    start = kept.copy()
    for _ in range(80):
        positions, actions = list(batch), batch.random_actions()
        assert np.array_equal(batch.observations, [encoding.observation(p) for p in positions])
        assert np.array_equal(batch.masks, [encoding.mask(p) for p in positions])
        assert list(batch.turns) == [position.turn for position in positions]
        after = [p.play(encoding.move_of(p, a)) for p, a in zip(positions, actions, strict=True)]
        rewards, ended = batch.step(actions.astype(np.uint8))
        assert list(rewards) == list(ended) == [p.winner is not None for p in after]
        assert np.array_equal(batch.final_observations, [encoding.observation(p) for p in after])
        assert list(batch) == [q.Position(size=5) if p.winner else p for p in after]
        wins += rewards.sum()
    assert wins > 0 and np.array_equal(kept, start)


def test_the_limit_is_told_apart_from_a_win():
    batch = q.Batch(1, max_plies=1).with_positions([q.Position.parse("// e8 a5 / 0 0 / 1")] * 2)
    rewards, ended = batch.step([0, 2])
    assert (list(rewards), list(ended), list(batch.truncated)) == ([1, 0], [1, 1], [0, 1])


def test_copies_go_their_own_way():
    batch = q.Batch(2)
    batch.step([0, 1])
    children, twin = batch.take([1, 1, 0]), copy.deepcopy(batch)
    children.step([0, 1, 3])
    twin.reset()
    assert [position.pawns for position in children] == [("f1", "e8"), ("f1", "d9"), ("e2", "f9")]
    assert (list(batch.plies), list(twin.plies), batch[-1].pawns) == ([1, 1], [0, 0], ("f1", "e9"))
    assert len({tuple(batch.take([0] * 4).random_actions()) for _ in range(3)}) == 3


def test_a_pickled_batch_goes_on_as_the_original_does():
    batch = q.Batch(16, size=3, first=2, walls=1, max_plies=5, distances=True, seed=4)
    for _ in range(5):
        batch.step(batch.random_actions())
    twin = pickle.loads(pickle.dumps(batch))
    assert batch.truncated.any()
    for _ in range(20):
        for name in ["observations", "final_observations", "masks", "truncated", "plies"]:
            assert np.array_equal(getattr(batch, name), getattr(twin, name)), name
        assert np.array_equal(batch.step(batch.random_actions()), twin.step(twin.random_actions()))


@pytest.mark.parametrize("name", ["observations", "masks", "plies"])
def test_changing_an_array_does_not_change_the_batch(name):
    batch = q.Batch(2)
    getattr(batch, name).fill(1)
    assert np.array_equal(getattr(batch, name), getattr(q.Batch(2), name))


def test_threads_that_share_a_batch_take_turns():
    # With a limit of one ply, each step starts from the start, where action 0 is legal.
    batch = q.Batch(4096, max_plies=1)

    def use(_):
        return batch.step(np.zeros(4096, int))[1].all() and batch.masks[:, 0].all()

    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(use, range(40)))


def test_mirrors_are_those_of_the_mirrored_positions():
    batch = q.Batch(8, distances=True)
    for _ in range(25):
        batch.step(batch.random_actions())
        images = batch.with_positions([position.mirrored() for position in batch])
        mirrored = batch.encoding.mirror_observations(batch.observations)
        assert np.array_equal(mirrored, images.observations)
        assert np.array_equal(batch.encoding.mirror_policies(batch.masks[0]), images.masks[0])


@pytest.mark.parametrize(
    ("actions", "reason"),
    [
        ([0, 2], "game 1: action 2 cannot be played: it is off the board"),
        ([0, -1], "game 1: actions are numbered from 0 to 140"),
        (np.array([0, 2**63], dtype=np.uint64), "from 0 to 140"),
        ([0], "one action for each of the 2 games"),
        ([[0], [0]], r"one axis, not the shape \(2, 1\)"),
        ([0.0, 0.0], "integers, not float64"),
        ([True, False], "integers, not bool"),
        (["e2", "e2"], "integers"),
        (None, "one axis"),
    ],
)
def test_a_refused_step_changes_no_game(actions, reason):
    batch = q.Batch(2)
    with pytest.raises(ValueError, match=reason):
        batch.step(actions)
    assert list(batch) == [q.Position()] * 2


@pytest.mark.parametrize(
    ("call", "reason"),
    [
        (lambda: q.Batch(0), "1 to 250000"),
        (lambda: q.Batch(10**12), "1 to 250000"),
        (lambda: q.Batch(1, max_plies=0), "at least 1"),
        (lambda: q.Batch(1).take([1]), "from 0 to 0"),
        (
            lambda: q.Batch(1).with_positions([q.Position(size=5)]),
            "game 0: the position must have 2 players",
        ),
        (lambda: q.Encoding().mirror_policies(np.zeros((141, 2))), r"must end in \(141,\)"),
        (lambda: q.Encoding(players=4).mirror_policies(np.zeros(141)), "order of play"),
        (lambda: q.Encoding().observation(q.Position(), 3), "from 1 to 2"),
    ],
)
def test_bad_input_has_a_reason(call, reason):
    with pytest.raises(ValueError, match=reason):
        call()


# Its classic games, which also have a dict with a mask, are let off these warnings by name.
@pytest.mark.filterwarnings("ignore:Observation (is not a NumPy array|space for each agent)")
@pytest.mark.parametrize("arguments", [{}, {"size": 3}, {"players": 4, "max_plies": 30}])
def test_pettingzoo(arguments):
    api_test(q.pettingzoo.env(**arguments), num_cycles=300)
    seed_test(lambda: q.pettingzoo.env(**arguments))


def test_pettingzoo_rewards_the_winner():
    env, totals = q.pettingzoo.env(size=3), {}
    env.reset()
    for agent in env.agent_iter():
        observation, totals[agent], terminated, _, _ = env.last()
        env.step(None if terminated else observation["action_mask"][[0, 4]].argmax() * 4)
    assert totals == {"player_1": -1, "player_2": 1}


@pytest.mark.parametrize(
    "arguments",
    [
        {"opponent": "medium"},
        {"opponent": "easy", "players": 4, "player": 3, "distances": True},
        {"opponent": lambda position, rng: rng.choice(position.shortest_moves()), "player": None},
    ],
)
def test_gymnasium(arguments):
    env = gymnasium.make("quoridor_rs:Quoridor-v0", **arguments).unwrapped
    # The checker plays a random action, draws another, and plays that one after a reset. Without
    # a seed it is now and then illegal there.
    env.action_space.seed(0)
    check_env(env)


def test_the_mask_of_info_is_what_sample_takes():
    env = gymnasium.make("quoridor_rs:Quoridor-v0", walls=0)
    _, info = env.reset(seed=0)
    assert {env.action_space.sample(info["action_mask"]) for _ in range(100)} == {0, 1, 3}
    assert {env.action_space.sample() for _ in range(100)} == {0, 1, 3}


def test_an_action_space_apart_from_its_game_draws_every_action():
    def count(space):
        space.seed(0)
        return len({space.sample() for _ in range(3000)})

    env, lenient = (q.gymnasium.QuoridorEnv(walls=0, illegal_loses=it) for it in (False, True))
    env.reset()
    lenient.reset()
    assert count(pickle.loads(pickle.dumps(env.action_space))) == 141
    assert count(copy.deepcopy(env.action_space)) == count(lenient.action_space) == 141
    assert count(pickle.loads(pickle.dumps(env)).action_space) == count(env.action_space) == 3


def test_reset_gives_a_game_in_which_the_learner_has_a_turn():
    env = q.gymnasium.QuoridorEnv("random", size=3, players=4, player=4)
    for seed in range(300):
        _, info = env.reset(seed=seed)
        assert (env.game.winner, env.game.turn, info["action_mask"].any()) == (None, 4, True)
    with pytest.raises(ValueError, match="ended before player 2 had a turn"):
        q.gymnasium.QuoridorEnv(player=2, max_plies=1).reset()


@pytest.mark.parametrize("mode", ["sync", "async"])
@pytest.mark.filterwarnings("ignore:.*multi-threaded, use of fork")
def test_a_vector_environment_plays_with_its_masks(mode):
    envs = gymnasium.make_vec("Quoridor-v0", 2, vectorization_mode=mode, opponent="easy", size=5)
    _, info = envs.reset(seed=0)
    rewards = []
    for _ in range(40):
        actions = [envs.single_action_space.sample(mask) for mask in info["action_mask"]]
        _, reward, _, _, info = envs.step(actions)
        rewards.extend(reward)
    envs.close()
    assert -1 in rewards


def test_an_outside_engine_is_an_opponent(engine, pids):
    env = q.gymnasium.QuoridorEnv(engine)
    env.reset()
    env.step(1)
    env.step(1)
    assert (env.game.moves, len(pids())) == (["f1", "e8", "g1", "e7"], 1)
    env.close()


def test_a_gymnasium_game_is_lost_won_or_cut_off():
    def ending(**arguments):
        env = q.gymnasium.QuoridorEnv(**arguments)
        env.reset(seed=1)
        while True:
            position = env.game.position
            action = env.encoding.action_of(position, position.shortest_moves()[0])
            assert env.action_masks()[action]
            _, reward, terminated, truncated, _ = env.step(action)
            if terminated or truncated:
                return reward, terminated, truncated

    assert ending(opponent="hard") == (-1, True, False)
    assert ending(opponent="random") == (1, True, False)
    assert ending(max_plies=3) == (0, False, True)


def test_an_illegal_action_raises_or_loses():
    strict, lenient = (q.gymnasium.QuoridorEnv(illegal_loses=loses) for loses in (False, True))
    strict.reset()
    with pytest.raises(q.IllegalMoveError, match="off the board"):
        strict.step(2)
    assert strict.game.moves == []
    lenient.reset()
    assert lenient.step(2)[1:4] == (-1, True, False)
    with pytest.raises(q.IllegalMoveError, match="reset"):
        lenient.step(0)


def test_an_exception_in_the_opponent_takes_the_step_back():
    env = q.gymnasium.QuoridorEnv(lambda _: 1 / 0)
    env.reset()
    with pytest.raises(ZeroDivisionError):
        env.step(0)
    assert env.game.moves == []

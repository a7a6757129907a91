"""`search` and `Bot.label`."""

import _thread
import math
import subprocess
import sys

import numpy as np
import pytest
import quoridor_rs as q

BEST = q.Gumbel(noise=0)
GREEDY = q.Puct(noise=0, temperature=0)


def knows_nothing(observations, masks):
    return np.zeros(masks.shape), np.zeros(len(masks))


def counts_steps(observations, masks):
    """Needs `distances`. Pawn moves are likelier than walls, and a lead in steps is good."""
    own, other = ((observations[:, it] * observations[:, 6 + it]).sum((1, 2)) for it in (0, 1))
    logits = np.zeros(masks.shape)
    logits[:, :12] = 1.5
    walls = observations[:, 4, 0, 0] - observations[:, 5, 0, 0]
    return logits, np.tanh(3 * (other - own) + 2 * walls)


def batch_of(*positions):
    positions = [q.Position.parse(text) for text in positions]
    return q.Batch(1, size=positions[0].size).with_positions(positions)


def likes_stepping_right(observations, masks):
    """Steps forward and right have the priors 0.6 and 0.4. After the second the mover has -0.5."""
    logits = np.full(masks.shape, -np.inf)
    logits[:, :2] = np.log([0.6, 0.4])
    return logits, -0.5 * observations[:, 1, 8, 3]


def test_gumbel_gives_the_policy_worked_out_by_hand():
    # The two steps are worth 0 and 0.5, which are stretched to 0 and 1, and weigh (50 + 1) / 10.
    found = q.search(q.Batch(1), likes_stepping_right, 2, method=q.Gumbel(2, noise=0))
    right = 0.4 * math.exp(5.1)
    assert found.policies[0, :2] == pytest.approx(np.array([0.6, right]) / (0.6 + right), rel=1e-4)
    assert (found.actions[0], found.values[0]) == (1, pytest.approx(0.5 / 3))


def test_puct_gives_the_visits_worked_out_by_hand():
    # Forward scores 0.5 + c * 0.6 * sqrt(n) / n, and right 0 + c * 0.4 * sqrt(n): more from n = 4.
    visits = [q.search(q.Batch(1), likes_stepping_right, n, method=GREEDY) for n in (3, 4)]
    assert [list(it.policies[0, :2]) for it in visits] == [[1, 0], [0.75, 0.25]]


@pytest.mark.parametrize("method", [q.Gumbel(), q.Puct()])
def test_a_seed_repeats_on_any_threads_and_the_batch_stays(method):
    batch = q.Batch(100, size=5, distances=True)
    for _ in range(9):
        batch.step(batch.random_actions())
    before = list(batch)
    first, again, other = (
        q.search(batch, counts_steps, 40, method=method, seed=seed, threads=threads)
        for seed, threads in [(1, 1), (1, 3), (2, 1)]
    )
    assert all(map(np.array_equal, first, again)) and list(batch) == before
    assert (first.actions != other.actions).any()
    assert first.policies.sum(1) == pytest.approx(1) and not first.policies[~batch.masks].any()
    batch.step(first.actions)


def test_noise_draws_actions_by_their_priors():
    # One simulation of Gumbel search plays the action that was drawn first.
    actions = q.search(q.Batch(4000), likes_stepping_right, 1).actions
    assert np.bincount(actions) / 4000 == pytest.approx([0.6, 0.4], abs=0.03)
    for temperature, forward in [(1, 0.75), (0.5, 0.9)]:
        method = q.Puct(noise=0, temperature=temperature)
        actions = q.search(q.Batch(4000), likes_stepping_right, 4, method=method).actions
        assert (actions == 0).mean() == pytest.approx(forward, abs=0.03)


def test_a_race_needs_no_network_and_is_won():
    def fails(observations, masks):
        raise AssertionError("the network was asked")

    # The opener is jumped, and loses although both have eight steps to go.
    batch = batch_of("// e1 e9 / 0 0 / 1")
    for ply in range(16):
        found = q.search(batch, fails)
        assert found.values[0] == (1 if ply % 2 else -1)
        rewards, ended = batch.step(found.actions)
        if ended[0]:
            break
    assert (rewards[0], ply % 2) == (1, 1)


@pytest.mark.parametrize("method", [q.Gumbel(141, noise=0), q.Puct(10, noise=0, temperature=0)])
def test_it_takes_a_win_and_stops_one(method):
    batch = batch_of("// c4 a3 / 2 2 / 1 / 5", "// c1 a2 / 2 2 / 1 / 5")
    actions = q.search(batch, knows_nothing, 5000, method=method).actions
    assert list(map(batch.encoding.move_of, batch, actions)) == ["c5", "a1h"]


@pytest.mark.parametrize("method", [BEST, GREEDY])
def test_more_simulations_win_more(method):
    def agent(simulations):
        def choose(batch):
            return q.search(batch, counts_steps, simulations, method=method).actions

        return q.batched(choose, distances=True)

    report = q.simulate([agent(128), agent(8)], 100, names=["more", "fewer"], size=5)
    assert report["elo"] > report["elo_margin"]


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        ((np.zeros((2, 140)), np.zeros(2)), r"logits must have the shape \[2, 141\]"),
        ((np.zeros((2, 141)), np.zeros((2, 1))), r"values must have the shape \[2\]"),
        ((np.full((2, 141), np.nan), np.zeros(2)), "logits must not be NaN"),
        ((np.zeros((2, 141)), [0, np.nan]), "values must be from -1 to 1"),
        ((np.zeros((2, 141)), [0, 3]), "values must be from -1 to 1"),
        (None, r"must return \(logits, values\)"),
    ],
)
def test_a_wrong_answer_is_an_ordinary_error(answer, reason):
    with pytest.raises(ValueError, match=reason):
        q.search(q.Batch(2), lambda *_: answer)


def test_absurd_settings_are_refused():
    for keywords in [
        {"simulations": 0},
        {"simulations": 10**6},
        {"simulations": -1},
        {"threads": 0},
        {"method": q.Gumbel(0)},
        {"method": q.Gumbel(noise=math.nan)},
        {"method": q.Puct(alpha=0)},
        {"method": q.Puct(temperature=-1)},
    ]:
        with pytest.raises(ValueError):
            q.search(q.Batch(100), knows_nothing, **keywords)
    with pytest.raises(ValueError, match="two players"):
        q.search(q.Batch(1, players=4), knows_nothing)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces this cap")
def test_a_search_without_memory_for_its_trees_is_refused():
    script = """
import resource, quoridor_rs as q
pages = int(open("/proc/self/statm").read().split()[0])
resource.setrlimit(resource.RLIMIT_AS, [pages * resource.getpagesize() + 10**9] * 2)
q.search(q.Batch(20), print, 10**6)
"""
    command = [sys.executable, "-c", script]
    ended = subprocess.run(command, capture_output=True, text=True, check=False)
    assert "ValueError: there is no memory" in ended.stderr


def test_an_exception_and_ctrl_c_end_it():
    with pytest.raises(ZeroDivisionError):
        q.search(q.Batch(1), lambda *_: 1 / 0)

    def interrupts(observations, masks):
        _thread.interrupt_main()
        return knows_nothing(observations, masks)

    with pytest.raises(KeyboardInterrupt):
        q.search(q.Batch(1), interrupts, 10**6)


def test_a_bot_labels_as_it_chooses_on_any_threads():
    batch = q.Batch(12)
    for _ in range(5):
        batch.step(batch.random_actions())
    name = "expert:nodes=500,multipv=3"
    one, two = (q.Bot(name).label(batch, threads=threads) for threads in (1, 2))
    assert all(map(np.array_equal, one, two))
    assert list((one.policies > 0).sum(1)) == [3] * 12 and one.policies.sum(1) == pytest.approx(1)
    assert (one.policies[range(12), one.actions] == one.policies.max(1)).all()

    won = q.Bot("expert:nodes=500").label(batch_of("// a8 i5 / 1 1 / 1", "// a8 i5 / 1 0 / 2"))
    assert (list(won.values), won.actions[0], won.policies[0, 0]) == ([1, -1], 0, 1)
    assert np.isnan(q.Bot("random").label(batch).values).all()


def test_an_engine_labels_and_is_kept(engine, pids):
    bot = q.Bot(engine)
    for _ in range(2):
        assert list(bot.label(q.Batch(3), threads=1).actions) == [0, 0, 0]
    assert len(pids()) == 1

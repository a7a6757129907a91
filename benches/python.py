"""Compares the Python package with OpenSpiel, in turns, on one core.

pip install open_spiel ./crates/python
python3 benches/python.py
"""

import random
import statistics
import time
from collections.abc import Callable
from typing import Any

import numpy as np
import pyspiel
import quoridor_rs as q
from numpy.typing import NDArray
from open_spiel.python.algorithms.mcts import MCTSBot
from open_spiel.python.observation import make_observation

ROUNDS = 5
SECONDS = 1.0
SIMULATIONS = 64
# Searches are timed over the first plies of games, while both players still have walls.
SEARCHED_PLIES = 16
GAME = pyspiel.load_game("quoridor")
BUFFER = make_observation(GAME)

# Each of these does some work, and says how many steps or simulations that was.
Work = Callable[[], int]


def open_spiel_with_arrays() -> int:
    """Its list of legal actions stands in for a mask, which would only slow it down."""
    state, steps = GAME.new_initial_state(), 0
    while not state.is_terminal():
        BUFFER.set_from(state, state.current_player())
        state.apply_action(random.choice(state.legal_actions()))
        steps += 1
    return steps


def open_spiel_alone() -> int:
    state, steps = GAME.new_initial_state(), 0
    while not state.is_terminal():
        state.apply_action(random.choice(state.legal_actions()))
        steps += 1
    return steps


def ours_alone() -> int:
    position, steps = q.Position(), 0
    while position.winner is None and steps < GAME.max_game_length():
        position = position.play(random.choice(position.legal_moves()))
        steps += 1
    return steps


def batch(distances: bool) -> Work:
    games = q.Batch(1024, max_plies=GAME.max_game_length(), distances=distances)

    def step() -> int:
        _ = games.observations, games.masks
        games.step(games.random_actions())
        return len(games)

    return step


class KnowsNothing:
    """The evaluator of `search` below, as OpenSpiel takes it."""

    def evaluate(self, state: Any) -> list[float]:
        return [0.0, 0.0]

    def prior(self, state: Any) -> list[tuple[int, float]]:
        actions = state.legal_actions()
        return [(action, 1 / len(actions)) for action in actions]


def open_spiel_search() -> int:
    bot, state = MCTSBot(GAME, 1.25, SIMULATIONS, KnowsNothing()), GAME.new_initial_state()
    for _ in range(SEARCHED_PLIES):
        state.apply_action(bot.step(state))
    return SEARCHED_PLIES * SIMULATIONS


def search(method: q.Gumbel | q.Puct) -> Work:
    games = q.Batch(256, max_plies=SEARCHED_PLIES)
    logits, values = np.zeros_like(games.masks, np.float32), np.zeros(len(games), np.float32)

    def evaluate(observations: Any, masks: Any) -> tuple[NDArray[Any], NDArray[Any]]:
        return logits[: len(masks)], values[: len(masks)]

    def play() -> int:
        for _ in range(SEARCHED_PLIES):
            found = q.search(
                games, evaluate, SIMULATIONS, method=method, seed=random.getrandbits(32)
            )
            games.step(found.actions)
        return SEARCHED_PLIES * SIMULATIONS * len(games)

    return play


def steps_a_second(work: Work) -> float:
    began, steps = time.process_time(), 0
    while time.process_time() - began < SECONDS:
        steps += work()
    return steps / (time.process_time() - began)


def main() -> None:
    contests: dict[str, tuple[Work, Work]] = {
        "Batch, with observations and masks": (batch(False), open_spiel_with_arrays),
        "Batch, with distances too": (batch(True), open_spiel_with_arrays),
        "legal_moves and play": (ours_alone, open_spiel_alone),
        "Gumbel search": (search(q.Gumbel()), open_spiel_search),
        "PUCT search": (search(q.Puct()), open_spiel_search),
    }
    for name, works in contests.items():
        rounds = [[steps_a_second(work) for work in works] for _ in range(ROUNDS)]
        ours, theirs = map(statistics.median, zip(*rounds, strict=True))
        print(f"{name}: {ours:,.0f} a second, OpenSpiel {theirs:,.0f}, {ours / theirs:.1f}x")


if __name__ == "__main__":
    main()

"""Compares the Python package with OpenSpiel, in turns, on one core.

pip install open_spiel ./crates/python
python3 benches/python.py
"""

import random
import statistics
import time
from collections.abc import Callable

import pyspiel
import quoridor_rs as q
from open_spiel.python.observation import make_observation

ROUNDS = 5
SECONDS = 1.0
GAME = pyspiel.load_game("quoridor")
BUFFER = make_observation(GAME)

# Each of these does some work, and says how many steps that was.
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
    }
    for name, works in contests.items():
        rounds = [[steps_a_second(work) for work in works] for _ in range(ROUNDS)]
        ours, theirs = map(statistics.median, zip(*rounds, strict=True))
        print(f"{name}: {ours:,.0f} steps a second, OpenSpiel {theirs:,.0f}, {ours / theirs:.1f}x")


if __name__ == "__main__":
    main()

"""Tree search of a whole batch, with a network of any framework."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._native import Batch
from ._values import Targets


@dataclass(frozen=True)
class Gumbel:
    """Gumbel search (Danihelka and others, 2022), which learns from few simulations."""

    considered: int = 16
    """How many of the root's moves are drawn, to be halved again and again."""
    noise: float = 1.0
    """The scale of the noise that draws them: 1 to learn, 0 to play one's best."""


@dataclass(frozen=True)
class Puct:
    """The search of AlphaZero (Silver and others, 2018). Its policies are shares of visits."""

    exploration: float = 1.25
    """How much the priors count against the values."""
    noise: float = 0.25
    """The share of Dirichlet noise in the root's priors."""
    alpha: float = 0.3
    """That noise's concentration."""
    temperature: float = 1.0
    """An action is drawn by its visits to the power of one over this; 0 takes the most visited."""


def search(
    batch: Batch,
    evaluate: Callable[[NDArray[np.float32], NDArray[np.bool_]], tuple[ArrayLike, ArrayLike]],
    simulations: int = 64,
    *,
    method: Gumbel | Puct = Gumbel(),  # noqa: B008 (it is frozen)
    seed: int = 0,
    threads: int = 1,
) -> Targets:
    """Searches every game of a batch of two players. The batch is not changed.

    `evaluate(observations, masks)` gets up to one leaf from each game, and returns `logits` of
    shape (leaves, actions) and `values` of shape (leaves,), from -1 to 1 for the mover. It is
    called on the caller's thread, at most `simulations + 1` times. Finished games and decided races
    are scored exactly, without it.

    The noise follows from the seed, a game's index and its position. `threads` change no result.
    """
    if not isinstance(method, Gumbel | Puct):
        raise TypeError(f"method is a Gumbel() or a Puct(), not {method!r:.40}")
    return _native.search(batch, evaluate, method, simulations, seed, threads)

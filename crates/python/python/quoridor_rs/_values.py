"""Plain values that the native half hands out."""

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray


@dataclass(frozen=True)
class Line:
    """A move, and what a bot thinks of it. Its figures are the mover's."""

    move: str
    pv: list[str]
    """The principal variation: the move, then those that the bot expects after it."""
    score: int | None
    """The lead in hundredths of a step, if the bot keeps score."""
    chance: float | None
    """The chance of winning, from 0 to 1, if the bot can say."""
    proven: Literal["win", "loss", "draw"] | None
    """The result with best play, if that is certain."""


@dataclass(frozen=True)
class Analysis(Line):
    """The move that a bot chose."""

    depth: int
    """The plies looked ahead, or 0 if the bot does not say."""
    nodes: int
    """The positions looked at, or 0 if the bot does not say."""
    lines: list[Line] = field(repr=False)
    """The best moves, the best first. "expert:multipv=3" gives three."""


@dataclass(frozen=True)
class Limits:
    """How long an agent may think about one move. What is not limited is `None`."""

    nodes: int | None = None
    """The most positions to search."""
    depth: int | None = None
    """The most plies to look ahead."""
    seconds: float | None = None
    """The time for this move."""
    clock: float | None = None
    """The seconds on the mover's clock, which have to last the game."""
    increment: float | None = None
    """The seconds that the clock gains with each move."""


class Targets(NamedTuple):
    """For each game of a batch, a move to play and what to learn from its position."""

    actions: NDArray[np.int64]
    """Of shape (games,)."""
    policies: NDArray[np.float32]
    """Probabilities, of shape (games, actions)."""
    values: NDArray[np.float32]
    """The mover's prospects from -1 to 1, of shape (games,)."""


def analysis_of(json: dict[str, Any]) -> Analysis:
    lines = [Line(**line) for line in json.pop("lines")]
    return Analysis(**json, lines=lines)

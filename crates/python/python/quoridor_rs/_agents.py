"""Python functions as bots, and as engines."""

import contextlib
import inspect
import random
import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from numpy.typing import ArrayLike

from . import _native
from ._native import Batch, Game, IllegalMoveError
from ._values import Limits, Line

Agent = Callable[..., str | Line]
"""A function that takes a `Position` and returns a move.

If it has parameters with these names, it also gets `game` (the `Game` so far), `rng` (a
`random.Random` that follows from the run's seed) and `limits` (its `Limits` for this move).
"""

_MAX_NAME_CHARS = 100


class Adapter:
    """Calls an agent with the arguments that it asks for, and checks its move."""

    def __init__(self, agent: Agent, option_names: Sequence[str] = ()) -> None:
        if not callable(agent):
            raise TypeError(f"an agent is a function of a Position, not {type(agent).__name__}")
        self.agent = agent
        self.name = _name_of(agent)
        self.option_names = option_names
        self.parameters = _parameters_to_fill(agent)

    def __call__(
        self, game: Game, seed: int, limits: Sequence[Any] = (), options: Sequence[int] = ()
    ) -> str:
        position = game.position
        arguments: dict[str, object] = dict(zip(self.option_names, options, strict=True))
        if "game" in self.parameters:
            arguments["game"] = game
        if "rng" in self.parameters:
            arguments["rng"] = random.Random(seed)
        if "limits" in self.parameters:
            arguments["limits"] = Limits(*limits)
        answer: object = self.agent(position, **arguments)
        move = answer.move if isinstance(answer, Line) else answer
        where = f'{self.name}, in the position "{position}"'
        if not isinstance(move, str):
            raise IllegalMoveError(f'{where}: a move is a string such as "e2", not {move!r:.40}')
        try:
            position.play(move)
        except IllegalMoveError as error:
            raise IllegalMoveError(f"{where}: {error}") from None
        return move


@dataclass(frozen=True)
class Batched:
    """What `batched` makes."""

    function: Callable[[Batch], ArrayLike]
    distances: bool

    @property
    def name(self) -> str:
        return _name_of(self.function)


def batched(function: Callable[[Batch], ArrayLike], *, distances: bool = False) -> Batched:
    """Makes an agent of a function that takes a `Batch` and returns an action for each game.

    `simulate` calls it once for all the games that wait for it. `distances` is that of its batches.
    """
    if not callable(function):
        raise TypeError(f"a batched agent is a function of a Batch, not {type(function).__name__}")
    return Batched(function, bool(distances))


def _name_of(function: object) -> str:
    return getattr(function, "__name__", type(function).__name__)[:_MAX_NAME_CHARS]


def _parameters_to_fill(agent: Agent) -> set[str]:
    """The parameters after the position, but for those that `functools.partial` has given."""
    try:
        names = list(inspect.signature(agent).parameters)[1:]
    except ValueError:  # Functions written in C may have no signature.
        return set()
    return set(names) - set(getattr(agent, "keywords", ()))


def serve_ugi(
    agent: Agent,
    *,
    name: str | None = None,
    options: Mapping[str, tuple[int, int, int]] | None = None,
) -> None:
    """Makes the program an engine, which speaks UGI on standard input and output until `quit`.

    `options` gives each of the engine's options its default, least and greatest value. The agent
    gets them as keyword arguments, and `quoridor tune` can tune them. What the agent prints goes to
    standard error, and an exception in it is raised from here. Standard input stays taken after
    that, so call this last.
    """
    declared = list((options or {}).items())
    for option, (default, least, most) in declared:
        if not option.isidentifier() or not least <= default <= most:
            raise ValueError(f"the option {option!r} needs a plain name, and (default, min, max)")
    adapter = Adapter(agent, list(options or {}))
    with contextlib.redirect_stdout(sys.stderr):
        _native.serve_ugi(adapter, name or adapter.name, declared)

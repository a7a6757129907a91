"""Python functions as bots: in a match, and as an engine."""

import contextlib
import inspect
import os
import random
import sys
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from . import _native
from ._native import Bot, Game, IllegalMoveError, Position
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
        self.name = getattr(agent, "__name__", type(agent).__name__)[:_MAX_NAME_CHARS]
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


def _parameters_to_fill(agent: Agent) -> set[str]:
    """The parameters after the position, but for those that `functools.partial` has given."""
    try:
        names = list(inspect.signature(agent).parameters)[1:]
    except ValueError:  # Functions written in C may have no signature.
        return set()
    return set(names) - set(getattr(agent, "keywords", ()))


def simulate(
    bots: Sequence[str | Bot | Agent],
    games: int | None = None,
    *,
    seed: int = 1,
    size: int = 9,
    players: int = 2,
    walls: int | None = None,
    book: str | os.PathLike[str] | None = None,
    opening_plies: int | None = None,
    tc: str | None = None,
    ms: int | None = None,
    nodes: int | None = None,
    depth: int | None = None,
    adjudicate: bool = False,
    gauntlet: bool = False,
    sprt: tuple[float, float] | None = None,
    threads: int | None = None,
    out: str | os.PathLike[str] | None = None,
    resume: bool = False,
) -> dict[str, Any]:
    """Plays a match, a round robin or a table of four, and returns the JSON of `quoridor sim`.

    Each of `bots` is a name such as "hard" or "ugi:./engine", or an `Agent`. The other arguments
    are the flags of `quoridor sim`, with 1,000 games by default. Of a `Bot` only the name counts.

    Agents are called on the caller's thread, one at a time. An exception in one ends the run and is
    raised from here, as is `IllegalMoveError` for an illegal move. With an agent, games are played
    one after another unless `threads` says otherwise. Nothing can tell whether an agent has
    changed, so it goes on from the games in the folder `out` only with `resume`.
    """
    if isinstance(bots, str):
        raise TypeError('bots is a list, such as [agent, "hard"]')
    if book is not None and opening_plies is not None:
        raise ValueError("openings come from a book or from opening_plies, not both")
    entrants = [_entrant(bot) for bot in bots]
    if not all(isinstance(entrant, str) for entrant in entrants):
        threads = 1 if threads is None else threads
        if out is not None and not resume and _has_games(Path(out)):
            raise ValueError(f"{out} has games already; name another folder, or give resume=True")
    arguments = {
        "games": games,
        "seed": seed,
        "threads": threads,
        "start": Position(size, players, walls),
        "book": book,
        "opening_plies": opening_plies,
        "tc": tc,
        "ms": ms,
        "nodes": nodes,
        "depth": depth,
        "adjudicate": adjudicate,
        "gauntlet": gauntlet,
        "sprt": sprt,
        "out": out,
    }
    return _native.simulate(entrants, arguments)


def _has_games(folder: Path) -> bool:
    games = folder / "games.jsonl"
    return games.exists() and games.stat().st_size > 0


def _entrant(bot: str | Bot | Agent) -> str | tuple[Adapter, str]:
    if isinstance(bot, str):
        return bot
    if isinstance(bot, Bot):
        return bot.name
    adapter = Adapter(bot)
    return adapter, adapter.name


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

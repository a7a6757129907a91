"""Matches among bots, engines and agents."""

import json
import operator
import os
import sys
import warnings
from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from typing import Any

from . import _native
from ._agents import Adapter, Agent, Batched
from ._executor import Pipeline
from ._native import Bot


def simulate(
    bots: Sequence[str | Bot | Agent | Batched],
    games: int | None = None,
    *,
    names: Sequence[str | None] | None = None,
    bot_settings: Sequence[Mapping[str, Any]] | None = None,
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
    scores: bool = False,
    shard: str | None = None,
    replay: int | None = None,
    grace_ms: int | None = None,
    log: str | os.PathLike[str] | None = None,
    memory_mb: int | None = None,
    games_at_once: int | None = None,
    executor: Executor | None = None,
) -> dict[str, Any]:
    """Plays a match, a round robin or a table of four, and returns the JSON of `quoridor sim`.

    Each of `bots` is a name such as "hard" or "ugi:./engine", or an `Agent`. The other arguments
    are the flags of `quoridor sim`, with 1,000 games by default. Of a `Bot` only the name counts.

    `names` and `bot_settings` do the work of `--with`, and have an item for each bot. A name of
    `None` leaves the usual one. Settings may have `tc`, `ms`, `nodes`, `depth` and `options`, as in
    `{"nodes": 1000, "options": {"Hash": 16}}`. A run with forfeits gives a `RuntimeWarning`.

    Agents are called on the caller's thread, one at a time. An exception in one ends the run and is
    raised from here, as is `IllegalMoveError` for an illegal move. With an agent, games are played
    one after another unless `threads` says otherwise. Nothing can tell whether an agent has
    changed, so it goes on from the games in the folder `out` only with `resume`.

    With a `batched` agent, `games_at_once` are in progress, each with its own copy of the other
    bots: by default 256, or 16 if one is an outside engine.

    With an `executor`, its workers play the games, each on one thread unless `threads` says
    otherwise. They need this version of the package, and any book and engine at the same path.
    """
    arguments = dict(locals(), pipeline=None, part=None)
    # The native half reads the others by their names, and an executor pickles them.
    del arguments["bots"], arguments["names"], arguments["executor"]
    if isinstance(bots, str):
        raise TypeError('bots is a list, such as [agent, "hard"]')
    if book is not None and opening_plies is not None:
        raise ValueError("openings come from a book or from opening_plies, not both")
    if shard is not None and sprt is not None and games is None:
        raise ValueError("a shard plays its whole share, so give games")
    if replay is not None and (out is not None or shard is not None):
        raise ValueError("replay plays one game, and takes neither out nor shard")
    if scores and out is None and replay is None:
        raise ValueError("scores are kept in the folder out, so give one")
    if memory_mb is not None and (sys.platform != "linux" or not 1 <= memory_mb <= 10**6):
        raise ValueError("memory_mb is 1 to 1,000,000, and works on Linux only")
    entrants = [_entrant(bot) for bot in bots]
    if threads is None and any(isinstance(entrant, Adapter) for entrant in entrants):
        arguments["threads"] = 1
    if games_at_once is not None and not any(isinstance(it, Batched) for it in entrants):
        raise ValueError("games_at_once is for a batched agent")
    arguments["bot_settings"] = _settings_of_each(entrants, names, bot_settings)
    pipeline = None if executor is None else Pipeline(executor, entrants, arguments)
    try:
        text = _native.simulate(entrants, {**arguments, "pipeline": pipeline})
    finally:
        if pipeline is not None:
            pipeline.cancel()
    result: dict[str, Any] = json.loads(text)
    if replay is None and result["first_forfeits"]:
        first = result["first_forfeits"][0]
        message = (
            f"forfeited games: {sum(result['forfeits'])}. The first is replay={first['game']}, "
            f"lost by {result['bots'][first['bot']]}: {first['reason']}"
        )
        warnings.warn(message, RuntimeWarning, stacklevel=2)
    return result


def _entrant(bot: str | Bot | Agent | Batched) -> str | Adapter | Batched:
    if isinstance(bot, Bot):
        return bot.name
    return bot if isinstance(bot, str | Batched) else Adapter(bot)


def _settings_of_each(
    entrants: Sequence[str | Adapter | Batched],
    names: Sequence[str | None] | None,
    bot_settings: Sequence[Mapping[str, Any]] | None,
) -> list[str]:
    count = len(entrants)
    names = [None] * count if names is None else names
    bot_settings = [{}] * count if bot_settings is None else bot_settings
    for keyword, items in [("names", names), ("bot_settings", bot_settings)]:
        if isinstance(items, str | Mapping):
            raise TypeError(f"{keyword} is a list, with an item for each bot")
        if len(items) != count:
            raise ValueError(f"{keyword} needs an item for each of the {count} bots")
    return list(map(_settings_json, entrants, names, bot_settings))


def _settings_json(
    entrant: str | Adapter | Batched, name: str | None, own: Mapping[str, Any]
) -> str:
    if not isinstance(entrant, str):
        name = entrant.name if name is None else name
    elif entrant.startswith("qtp:") and (own.get("nodes") or own.get("depth")):
        raise ValueError("a QTP engine cannot be told nodes or a depth")
    options = {
        option: str(value).lower() if isinstance(value, bool) else str(value)
        for option, value in dict(own.get("options", {})).items()
    }
    return json.dumps({"name": name, **own, "options": options}, default=operator.index)

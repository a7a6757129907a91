"""Quoridor: the rules, our bots, a match harness, and arrays for learning.

>>> import quoridor_rs as q
>>> position = q.Position().play("e2").play("e2h")
>>> position.steps
(8, 9)
>>> position.is_legal(q.Bot("hard").choose(position).move)
True

The environments are in `quoridor_rs.pettingzoo` and `quoridor_rs.gymnasium`.
"""

import contextlib
import importlib
from types import ModuleType

from ._agents import Agent, batched, serve_ugi
from ._native import (
    VERSION,
    Batch,
    Bot,
    Encoding,
    Game,
    IllegalMoveError,
    Node,
    Position,
    Record,
    RecordError,
    review,
)
from ._records import parse_games, read_games
from ._search import Gumbel, Puct, search
from ._simulate import simulate
from ._values import Analysis, Limits, Line, Targets

__version__ = VERSION
__all__ = [
    "Agent",
    "Analysis",
    "Batch",
    "Bot",
    "Encoding",
    "Game",
    "Gumbel",
    "IllegalMoveError",
    "Limits",
    "Line",
    "Node",
    "Position",
    "Puct",
    "Record",
    "RecordError",
    "Targets",
    "batched",
    "parse_games",
    "read_games",
    "review",
    "search",
    "serve_ugi",
    "simulate",
]

# `gymnasium.make("quoridor_rs:Quoridor-v0")` only imports this package, which may have been done
# before. So the name is registered whenever Gymnasium is installed.
with contextlib.suppress(ImportError):
    from gymnasium import register

    register(
        "Quoridor-v0",
        "quoridor_rs.gymnasium:QuoridorEnv",
        vector_entry_point="quoridor_rs.gymnasium:QuoridorVectorEnv",
    )


def __getattr__(name: str) -> ModuleType:
    """Imports an environment's module when it is first named, since its library is optional."""
    if name in ("gymnasium", "pettingzoo"):
        return importlib.import_module(f"{__name__}.{name}")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

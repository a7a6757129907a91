"""Reading game records."""

import os
from collections.abc import Callable, Iterator
from typing import Literal

from ._native import GameReader, Position, Record, RecordError

Notation = Literal["modern", "northwest"]
ErrorHandler = Callable[[RecordError], object]


def read_games(
    path: str | os.PathLike[str],
    *,
    size: int = 9,
    players: int = 2,
    walls: int | None = None,
    first: int = 1,
    notation: Notation | None = None,
    on_error: ErrorHandler | None = None,
) -> Iterator[Record]:
    """Yields the games in a file of free text, CSV or JSON, one at a time.

    The board and the notation count only where a game's tags and moves do not show them. A bad game
    raises `RecordError`. With `on_error`, that function gets the error and reading goes on.
    """
    reader = GameReader(os.fsdecode(path), Position(size, players, walls, first), notation)
    return _records(reader, on_error)


def parse_games(
    text: str | bytes,
    *,
    size: int = 9,
    players: int = 2,
    walls: int | None = None,
    first: int = 1,
    notation: Notation | None = None,
    on_error: ErrorHandler | None = None,
) -> Iterator[Record]:
    """Yields the games in a text, as `read_games` does for a file."""
    data = text.encode() if isinstance(text, str) else bytes(memoryview(text))
    return _records(GameReader(data, Position(size, players, walls, first), notation), on_error)


def _records(reader: GameReader, on_error: ErrorHandler | None) -> Iterator[Record]:
    while True:
        try:
            yield from reader
            return
        except RecordError as error:
            if on_error is None:
                raise
            on_error(error)

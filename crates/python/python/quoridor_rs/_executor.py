"""A run's games on a `concurrent.futures.Executor`."""

import os
import platform
import threading
import time
from collections import deque
from collections.abc import Mapping, Sequence
from concurrent.futures import Executor, Future
from typing import Any

from . import _native

# A task should take about this long: much longer than sending it, but a test that is decided wastes
# those that are under way.
_TASK_SECONDS = 1.0
_MAX_TASK_GAMES = 10_000

# The text of the games, the seconds that they took, and the worker that played them.
_Part = tuple[str, float, object]


class Pipeline:
    """Keeps tasks under way, and hands out their results in order."""

    def __init__(
        self, executor: Executor, entrants: Sequence[Any], arguments: Mapping[str, Any]
    ) -> None:
        if not hasattr(executor, "submit"):
            raise TypeError(f"executor is a concurrent.futures.Executor, not {executor!r:.40}")
        self._executor = executor
        self._entrants = entrants
        book = arguments["book"] and os.path.abspath(arguments["book"])
        self._arguments = {**arguments, "out": None, "book": book}
        self._arguments["threads"] = arguments["threads"] or 1
        self._tasks: deque[tuple[int, Future[_Part]]] = deque()
        self._submitted = 0
        self._task_games = 2
        self._workers: set[object] = set()

    def next_part(self, first: int, end: int) -> str:
        self._submitted = max(self._submitted, first)
        # An executor does not say how many workers it has, so this counts those that answer.
        while self._submitted < end and len(self._tasks) < 4 + 3 * len(self._workers):
            games = min(self._task_games, end - self._submitted)
            arguments = {**self._arguments, "part": (self._submitted, self._submitted + games)}
            task = self._executor.submit(_play, _native.VERSION, self._entrants, arguments)
            self._tasks.append((games, task))
            self._submitted += games
        games, task = self._tasks[0]
        text, seconds, worker = task.result()
        self._tasks.popleft()
        self._workers.add(worker)
        fitting = int(games * _TASK_SECONDS / max(seconds, 1e-6))
        self._task_games = max(2, min(fitting, 8 * games, _MAX_TASK_GAMES))
        return text

    def cancel(self) -> None:
        for _, task in self._tasks:
            task.cancel()


def _play(version: str, entrants: Sequence[Any], arguments: Mapping[str, Any]) -> _Part:
    """Runs on a worker. Its name and its first argument must stay, for other versions to call."""
    if version != _native.VERSION:
        raise ValueError(f"a worker is refused: it has version {_native.VERSION}, not {version}")
    began = time.perf_counter()
    text = _native.simulate(entrants, arguments)
    return text, time.perf_counter() - began, (platform.node(), os.getpid(), threading.get_ident())

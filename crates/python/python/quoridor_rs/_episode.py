"""What the PettingZoo and the Gymnasium environment share."""

from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ._native import Encoding, Game, Position

RENDER_MODES = ["ansi", "human", "rgb_array"]

# No route is longer than the 81 squares, and an observation holds a tenth of that.
_HIGHEST_VALUE = 8.1


class Episode:
    """One game with its encoding and its limit."""

    def __init__(
        self, start: Position, max_plies: int | None, distances: bool, render_mode: str | None
    ) -> None:
        if max_plies is not None and max_plies < 1:
            raise ValueError("max_plies is at least 1, or None")
        if render_mode is not None and render_mode not in RENDER_MODES:
            raise ValueError(f"render_mode is one of {RENDER_MODES}, or None")
        self.encoding = Encoding(start.size, start.players, distances)
        self.game = Game(start)
        self.is_forfeited = False
        self.max_plies = max_plies
        self.render_mode = render_mode

    def observation_space(self) -> spaces.Space[Any]:
        return spaces.Box(0.0, _HIGHEST_VALUE, self.encoding.shape, np.float32)

    def restart(self) -> None:
        self.game = Game(self.game.start)
        self.is_forfeited = False

    def play(self, action: SupportsIndex) -> None:
        self.game.play(self.encoding.move_of(self.game.position, action))

    @property
    def is_truncated(self) -> bool:
        has_run_out = self.max_plies is not None and len(self.game.moves) >= self.max_plies
        return has_run_out and self.game.winner is None

    @property
    def is_over(self) -> bool:
        return self.game.winner is not None or self.is_truncated or self.is_forfeited

    def reward(self, player: int) -> float:
        if self.game.winner is None:
            return 0.0
        return 1.0 if self.game.winner == player else -1.0

    def observation(self, player: int) -> NDArray[np.float32]:
        return self.encoding.observation(self.game.position, player)

    def mask(self, player: int) -> NDArray[np.bool_]:
        """The player's legal actions: none on another's turn."""
        mask = self.encoding.mask(self.game.position)
        return mask if player == self.game.position.turn else np.zeros_like(mask)

    def render(self, position: Position | None = None) -> Any:
        position = position or self.game.position
        if self.render_mode == "rgb_array":
            return position.pixels()
        if self.render_mode == "human":
            print(position.diagram())
        return position.diagram() if self.render_mode == "ansi" else None

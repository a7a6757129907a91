"""Quoridor as a PettingZoo environment. It needs `pip install "quoridor-rs[pettingzoo]"`."""

from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from ._episode import RENDER_MODES, Episode
from ._native import Game, IllegalMoveError, Position

__all__ = ["QuoridorEnv", "env"]

Observation = dict[str, Any]


def env(**arguments: Any) -> AECEnv[str, Observation, Any]:
    """A `QuoridorEnv` with those arguments, which refuses to be used before `reset`."""
    return OrderEnforcingWrapper(QuoridorEnv(**arguments))


class QuoridorEnv(AECEnv[str, Observation, Any]):
    """A game among the agents "player_1", "player_2" and so on.

    An observation is a dict of `observation` and `action_mask`, as `Encoding` gives them. The
    winner gets 1 and each other player -1. After `max_plies` plies the game is truncated. An
    illegal action raises `IllegalMoveError`, and changes nothing.
    """

    metadata = {  # noqa: RUF012
        "name": "quoridor_v0",
        "render_modes": RENDER_MODES,
        "render_fps": 2,
        "is_parallelizable": False,
    }

    def __init__(
        self,
        *,
        size: int = 9,
        players: int = 2,
        walls: int | None = None,
        first: int = 1,
        max_plies: int | None = 400,
        distances: bool = False,
        render_mode: str | None = None,
    ) -> None:
        start = Position(size, players, walls, first)
        self._episode = Episode(start, max_plies, distances, render_mode)
        self.encoding = self._episode.encoding
        """What the numbers of actions and observations mean."""
        self._numbers = {f"player_{number}": number for number in range(1, players + 1)}
        self.render_mode = render_mode
        self.possible_agents = list(self._numbers)
        actions = self.encoding.action_count
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self._numbers}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=self._episode.observation_space(),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self._numbers
        }

    @property
    def game(self) -> Game:
        """The game so far."""
        return self._episode.game

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def observe(self, agent: str) -> Observation:
        player = self._numbers[agent]
        mask = self._episode.mask(player).astype(np.int8)
        return {"observation": self._episode.observation(player), "action_mask": mask}

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self._episode.restart()
        self.agents = list(self.possible_agents)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.infos = {agent: {} for agent in self.agents}
        self._follow_the_game()

    def step(self, action: SupportsIndex | None) -> None:
        if self._episode.is_over:
            self._was_dead_step(action)
            return
        if action is None:
            raise IllegalMoveError(f"{self.agent_selection} must take an action")
        self._episode.play(action)
        self._follow_the_game()
        self._accumulate_rewards()

    def render(self) -> Any:
        return self._episode.render()

    def close(self) -> None:
        """There is nothing to release."""

    def _follow_the_game(self) -> None:
        self.agent_selection = self.possible_agents[self.game.position.turn - 1]
        self.rewards = {agent: self._episode.reward(self._numbers[agent]) for agent in self.agents}
        self.terminations = dict.fromkeys(self.agents, self.game.winner is not None)
        self.truncations = dict.fromkeys(self.agents, self._episode.is_truncated)
        if self.render_mode == "human":
            self.render()

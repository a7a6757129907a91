"""Quoridor as a Gymnasium environment. It needs `pip install "quoridor-rs[gymnasium]"`.

Make it with `gymnasium.make("quoridor_rs:Quoridor-v0", opponent="medium")`, or many at once with
`gymnasium.make_vec`.
"""

from typing import TYPE_CHECKING, Any, SupportsIndex

import gymnasium
import numpy as np
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from ._agents import Adapter, Agent, Batched
from ._episode import RENDER_MODES, Episode
from ._native import Batch, Bot, Episodes, Game, IllegalMoveError, Position, thread_count

__all__ = ["QuoridorEnv", "QuoridorVectorEnv"]

Observation = NDArray[np.float32]

# How many games `reset` begins in search of one in which the learner gets a turn.
_MAX_STARTS = 100

# Discrete takes a type argument only from Gymnasium 1.2.2.
if TYPE_CHECKING:
    _Discrete = gymnasium.spaces.Discrete[np.int64]
else:
    _Discrete = gymnasium.spaces.Discrete


class _Actions(_Discrete):
    """The actions, of which `sample()` draws one that is legal in the environment's game.

    A copy or a pickle, such as that in a saved model, belongs to no game and draws from them all.
    """

    mask: NDArray[np.int8] | None = None

    def sample(self, *arguments: Any, **keywords: Any) -> np.int64:
        if any(it is not None for it in (*arguments, *keywords.values())):
            return super().sample(*arguments, **keywords)
        return super().sample(self.mask)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"mask": None}


class QuoridorEnv(gymnasium.Env[Observation, Any]):
    """One player's game against `opponent`: the name of a bot, or an `Agent`.

    The learner has the seat `player`, or with `None` a seat drawn for each game. Player 1 opens.
    Observations and actions are those of `Encoding`. A win gives 1 and a loss -1, and after
    `max_plies` plies of all players the game is truncated.

    `action_masks()` (bool) and `info["action_mask"]` (int8) mark the legal actions. Any other
    raises `IllegalMoveError` and changes nothing, and `action_space.sample()` draws a legal one.
    With `illegal_loses` an illegal action loses the game, and `sample()` draws from all actions, as
    a vector environment's always does.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 2}  # noqa: RUF012

    def __init__(
        self,
        opponent: str | Bot | Agent = "medium",
        *,
        player: int | None = 1,
        size: int = 9,
        players: int = 2,
        walls: int | None = None,
        max_plies: int | None = 400,
        distances: bool = False,
        illegal_loses: bool = False,
        render_mode: str | None = None,
    ) -> None:
        self._episode = Episode(Position(size, players, walls), max_plies, distances, render_mode)
        if player is not None and player not in range(1, players + 1):
            raise ValueError(f"player is from 1 to {players}, or None")
        if isinstance(opponent, str):
            opponent = Bot(opponent)
        self._opponent = opponent if isinstance(opponent, Bot) else Adapter(opponent)
        self.encoding = self._episode.encoding
        """What the numbers of actions and observations mean."""
        self._seat = player
        self._illegal_loses = illegal_loses
        self.player = player or 1
        """The learner's seat in this game."""
        self.render_mode = render_mode
        space = gymnasium.spaces.Discrete if illegal_loses else _Actions
        self.action_space = space(self.encoding.action_count)
        self.observation_space = self._episode.observation_space()

    @property
    def game(self) -> Game:
        """The game so far."""
        return self._episode.game

    def action_masks(self) -> NDArray[np.bool_]:
        """For each action, whether it is legal now."""
        return self._episode.mask(self.player)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=seed)
        # With four players on a small board, or a low `max_plies`, a game can end within a round.
        for _ in range(_MAX_STARTS):
            self._episode.restart()
            self.player = self._seat or 1 + int(self.np_random.integers(self.game.start.players))
            self._play_opponents()
            if not self._episode.is_over:
                return self._observe()
        raise ValueError(
            f"{_MAX_STARTS} games in a row ended before player {self.player} had a turn; "
            "take an earlier seat, a larger board or more max_plies"
        )

    def step(self, action: SupportsIndex) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if self._episode.is_over or self.game.turn != self.player:
            raise IllegalMoveError("no game is under way; call reset()")
        before = self.game.copy()
        try:
            self._episode.play(action)
        except IllegalMoveError:
            if not self._illegal_loses:
                raise
            self._episode.is_forfeited = True
            observation, info = self._observe()
            return observation, -1.0, True, False, info
        try:
            self._play_opponents()
        except BaseException:
            self._episode.game = before
            raise
        observation, info = self._observe()
        reward, is_won = self._episode.reward(self.player), self.game.winner is not None
        return observation, reward, is_won, self._episode.is_truncated, info

    def render(self) -> Any:
        return self._episode.render()

    def close(self) -> None:
        if isinstance(self._opponent, Bot):
            self._opponent.close()

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._share_mask()

    def _play_opponents(self) -> None:
        while self.game.position.turn != self.player and not self._episode.is_over:
            seed = int(self.np_random.integers(2**63))
            if isinstance(self._opponent, Bot):
                self.game.play(self._opponent._choose_with_seed(self.game, seed).move)
            else:
                self.game.play(self._opponent(self.game.copy(), seed))

    def _observe(self) -> tuple[Observation, dict[str, Any]]:
        if self.render_mode == "human":
            self.render()
        self._share_mask()
        info = {"action_mask": self.action_masks().astype(np.int8)}
        return self._episode.observation(self.player), info

    def _share_mask(self) -> None:
        if isinstance(self.action_space, _Actions):
            self.action_space.mask = self.action_masks().astype(np.int8)


class QuoridorVectorEnv(gymnasium.vector.VectorEnv[Observation, Any, Any]):
    """Many games like `QuoridorEnv`'s, with its arguments, stepped natively.

    A game that has ended starts again at the next step, which ignores its action. The opponent may
    also be a `batched` agent; a bot thinks on `threads`.
    """

    def __init__(
        self,
        num_envs: int = 1,
        opponent: str | Bot | Agent | Batched = "medium",
        *,
        player: int | None = 1,
        size: int = 9,
        players: int = 2,
        walls: int | None = None,
        max_plies: int | None = 400,
        distances: bool = False,
        illegal_loses: bool = False,
        render_mode: str | None = None,
        threads: int | None = None,
    ) -> None:
        self._model = Batch(
            num_envs,
            size=size,
            players=players,
            walls=walls,
            max_plies=max_plies,
            distances=distances,
        )
        self._episode = Episode(self._model[0], max_plies, distances, render_mode)
        self._rules = (player, illegal_loses)
        self._games = Episodes(self._model, *self._rules, 0)
        if isinstance(opponent, Batched) and opponent.distances != distances:
            raise ValueError("a batched opponent needs the environment's distances")
        if isinstance(opponent, str):
            opponent = Bot(opponent)
        self._opponent = opponent if isinstance(opponent, Bot | Batched) else Adapter(opponent)
        self._threads = thread_count(threads)
        self.num_envs = num_envs
        self.render_mode = render_mode
        self.metadata = dict(QuoridorEnv.metadata)
        # Gymnasium 1.0 has no other way to start again, and no name for this one.
        if hasattr(gymnasium.vector, "AutoresetMode"):
            self.metadata["autoreset_mode"] = gymnasium.vector.AutoresetMode.NEXT_STEP
        self.single_action_space = gymnasium.spaces.Discrete(self._model.encoding.action_count)
        self.single_observation_space = self._episode.observation_space()
        self.action_space = batch_space(self.single_action_space, num_envs)
        self.observation_space = batch_space(self.single_observation_space, num_envs)

    def action_masks(self) -> NDArray[np.bool_]:
        """For each game and action, whether it is legal now."""
        return self._games.masks()

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        if options and "reset_mask" in options:
            raise ValueError('reset starts all games; a reset_mask needs vectorization_mode="sync"')
        super().reset(seed=seed)
        self._games = Episodes(self._model, *self._rules, int(self.np_random.integers(2**63)))
        observations, *_, info = self.step(np.zeros(self.num_envs, np.int64))
        return observations, info

    def step(self, actions: ArrayLike) -> tuple[Observation, Any, Any, Any, dict[str, Any]]:
        rewards, truncated = self._games.step(actions, self._answer)
        if self.render_mode == "human":
            self.render()
        masks = self.action_masks().view(np.int8)
        info = {"action_mask": masks, "_action_mask": np.ones(self.num_envs, np.bool_)}
        return self._games.observations(), rewards, rewards != 0, truncated, info

    def render(self) -> tuple[Any, ...]:
        return tuple(map(self._episode.render, self._games.positions()))

    def close_extras(self, **_: Any) -> None:
        # Gymnasium 1.0 also closes an environment whose constructor has raised.
        opponent = getattr(self, "_opponent", None)
        if isinstance(opponent, Bot):
            opponent.close()

    def _answer(self, batch: Batch, seed: int) -> ArrayLike:
        opponent, encoding = self._opponent, batch.encoding
        if isinstance(opponent, Bot):
            return opponent.label(batch, threads=self._threads, seed=seed).actions
        if isinstance(opponent, Batched):
            return opponent.function(batch)
        games = batch._games()
        positions = [game.position for game in games]
        moves = [opponent(game, seed + index) for index, game in enumerate(games)]
        return list(map(encoding.action_of, positions, moves))

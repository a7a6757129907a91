"""Trains an agent with MaskablePPO, and rates it.

pip install sb3-contrib "./crates/python[gymnasium]"
python3 examples/train_ppo.py
"""

from functools import partial
from typing import Any

import gymnasium
import numpy as np
import quoridor_rs as q
import torch
from numpy.typing import NDArray
from quoridor_rs.gymnasium import QuoridorEnv
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import DummyVecEnv

STEPS = 400_000
OPPONENTS = ["random", "runner", "easy"]
ENCODING = q.Encoding(distances=True)

Array = NDArray[np.float32]


def features(observation: Array) -> Array:
    """What a small network can use: the distances around its pawn, and the other pieces."""
    pawn, other_pawn, horizontal, vertical, walls, other_walls, route, other_route = observation
    row, column = np.argwhere(pawn)[0]
    around = np.pad(route, 2, mode="edge")[row : row + 5, column : column + 5]
    progress = np.clip(10 * (route[row, column] - around), -2, 2)
    lead = (other_route * other_pawn).sum() - route[row, column]
    parts = [progress, other_pawn, horizontal, vertical, walls[0, 0], other_walls[0, 0], lead]
    return np.concatenate(parts, axis=None, dtype=np.float32)


class Coached(gymnasium.Wrapper[Array, Any, Array, Any]):
    """Shows the features, and rewards each step of lead, since wins come rarely at first."""

    def __init__(self, opponent: str) -> None:
        self.quoridor = QuoridorEnv(opponent, player=None, distances=True, max_plies=200)
        shape = features(ENCODING.observation(q.Position())).shape
        space = gymnasium.spaces.Box(-9, 9, shape)
        super().__init__(gymnasium.wrappers.TransformObservation(self.quoridor, features, space))

    def lead(self) -> int:
        first, second = self.quoridor.game.position.steps
        return second - first if self.quoridor.player == 1 else first - second

    def step(self, action: Any) -> tuple[Array, float, bool, bool, dict[str, Any]]:
        before = self.lead()
        observation, reward, terminated, truncated, info = self.env.step(action)
        shaped = float(reward) + 0.2 * (self.lead() - before)
        return observation, shaped, terminated, truncated, info


def main() -> None:
    torch.set_num_threads(1)
    envs = DummyVecEnv([partial(Coached, opponent) for opponent in 8 * OPPONENTS])
    model = MaskablePPO(
        "MlpPolicy", envs, n_steps=128, batch_size=512, n_epochs=4, learning_rate=2e-3, gamma=0.95
    )
    model.set_random_seed(1)
    model.learn(STEPS)

    def agent(position: q.Position) -> str:
        observation, mask = features(ENCODING.observation(position)), ENCODING.mask(position)
        action, _ = model.predict(observation, action_masks=mask, deterministic=True)
        return ENCODING.move_of(position, int(action))

    for opponent in OPPONENTS:
        report = q.simulate([agent, opponent], games=400)
        print(f"{opponent}: won {report['wins'][0]} of {report['games']}, {report['elo']:+.0f} Elo")


if __name__ == "__main__":
    main()

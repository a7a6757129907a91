"""AlphaZero: a network learns Quoridor from games against itself, and is rated as it goes.

    pip install torch tqdm ./crates/python
    python3 examples/alphazero.py --size 5 --folder my-network

It uses a GPU if there is one. The same command goes on from the folder's checkpoint.
"""

import argparse
import contextlib
import math
from collections import deque
from pathlib import Path
from typing import Any

import numpy as np
import quoridor_rs as q
import torch
from numpy.typing import NDArray
from torch import nn
from tqdm import tqdm

Array = NDArray[Any]
Samples = list[Array]  # Observations, masks, policies and values.

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
PLIES_PER_ROUND = 32
RANDOM_PLIES = 6
ROUNDS_KEPT = 8
ROUNDS_PER_RATING = 10


class Network(nn.Module):
    """A residual stack of dense layers, which is quick on a CPU. On a GPU, try convolutions."""

    def __init__(self, encoding: q.Encoding, width: int = 256, blocks: int = 3) -> None:
        super().__init__()
        self.stem = nn.Sequential(nn.Flatten(), nn.Linear(math.prod(encoding.shape), width))
        self.blocks = nn.ModuleList(
            nn.Sequential(nn.LayerNorm(width), nn.ReLU(), nn.Linear(width, width))
            for _ in range(blocks)
        )
        self.head = nn.Sequential(nn.ReLU(), nn.Linear(width, encoding.action_count + 1))

    def forward(self, observations: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        hidden = self.stem(observations)
        for block in self.blocks:
            hidden = hidden + block(hidden)
        output = self.head(hidden)
        return output[:, 1:], output[:, 0].tanh()

    def evaluate(self, observations: Array, masks: Array) -> tuple[Array, Array]:
        with torch.inference_mode():
            logits, values = self(torch.from_numpy(observations).to(DEVICE))
        return logits.cpu().numpy(), values.cpu().numpy()


def play(network: Network, batch: q.Batch, simulations: int, seed: int) -> Samples:
    """Plays on in every game, and returns what there is to learn."""
    plies = []
    for ply in range(PLIES_PER_ROUND):
        found = q.search(batch, network.evaluate, simulations, seed=seed * PLIES_PER_ROUND + ply)
        # Games open at random, as those of a rating do. Else they would soon all be alike.
        is_random = batch.plies < np.arange(len(batch)) % (RANDOM_PLIES + 1)
        actions = np.where(is_random, batch.random_actions(), found.actions)
        plies.append((batch.observations, batch.masks, found, is_random, *batch.step(actions)))
    # A value is a mix of the search's and of what came of the game, from the last ply back.
    samples, later = [], -plies[-1][2].values
    for observations, masks, found, is_random, rewards, ended in reversed(plies):
        outcome = np.where(is_random, found.values, np.where(ended, rewards, -later))
        later = (0.2 * found.values + 0.8 * outcome).astype(np.float32)
        samples.append((observations, masks, found.policies, later))
    return [np.concatenate(column) for column in zip(*samples, strict=True)]


def with_mirror_images(encoding: q.Encoding, samples: Samples) -> Samples:
    observations, masks, policies, values = samples
    images = [encoding.mirror_observations(observations)]
    images += [encoding.mirror_policies(masks), encoding.mirror_policies(policies), values]
    return [np.concatenate(pair) for pair in zip(samples, images, strict=True)]


def learn(network: Network, optimizer: torch.optim.Optimizer, rounds: deque[Samples]) -> float:
    """Takes about two samples for each new one, and returns the mean loss."""
    columns = [torch.from_numpy(np.concatenate(it)).to(DEVICE) for it in zip(*rounds, strict=True)]
    losses = []
    for chosen in torch.randint(len(columns[0]), (2 * len(rounds[-1][0]),)).split(512):
        observations, masks, policies, outcomes = (column[chosen] for column in columns)
        logits, values = network(observations)
        loss = nn.functional.cross_entropy(logits.masked_fill(~masks, -1e4), policies)
        loss = loss + nn.functional.mse_loss(values, outcomes)
        optimizer.zero_grad()
        torch.autograd.backward(loss)
        optimizer.step()
        losses.append(loss.item())
    return float(np.mean(losses))


def rate(network: Network, size: int, simulations: int, games: int) -> str:
    def choose(batch: q.Batch) -> Array:
        return q.search(batch, network.evaluate, simulations, method=q.Gumbel(noise=0)).actions

    report = q.simulate([q.batched(choose, distances=True), "hard"], games, size=size)
    elo = f"{report['elo']:+.0f} ± {report['elo_margin']:.0f} Elo"
    return f"wins {report['wins'][0] / report['games']:.0%} against Hard, {elo}"


def main() -> None:
    parser = argparse.ArgumentParser(description="Trains a network by self-play.")
    parser.add_argument("--size", type=int, default=5, help="squares a side")
    parser.add_argument("--rounds", type=int, default=100, help="of playing and learning, in all")
    parser.add_argument("--games", type=int, default=512, help="at once, and for a rating")
    parser.add_argument("--simulations", type=int, default=32, help="for each move")
    parser.add_argument("--folder", type=Path, default=Path("alphazero"), help="for checkpoints")
    options = parser.parse_args()

    torch.manual_seed(0)
    batch = q.Batch(options.games, size=options.size, distances=True, max_plies=4 * options.size**2)
    network = Network(batch.encoding).to(DEVICE)
    optimizer = torch.optim.AdamW(network.parameters(), lr=1e-3)
    options.folder.mkdir(parents=True, exist_ok=True)
    checkpoint, done = options.folder / f"size-{options.size}.pt", 0
    if checkpoint.exists():
        done, weights, optimizer_state = torch.load(checkpoint, map_location=DEVICE)
        network.load_state_dict(weights)
        optimizer.load_state_dict(optimizer_state)

    rounds: deque[Samples] = deque(maxlen=ROUNDS_KEPT)
    bar = tqdm(range(done + 1, options.rounds + 1), initial=done, total=options.rounds)
    for number in bar:
        samples = play(network, batch, options.simulations, seed=number)
        rounds.append(with_mirror_images(batch.encoding, samples))
        bar.set_postfix(loss=learn(network, optimizer, rounds))
        # The checkpoint is replaced in one step, so that Ctrl-C cannot spoil it.
        partial = checkpoint.with_suffix(".partial")
        torch.save((number, network.state_dict(), optimizer.state_dict()), partial)
        partial.replace(checkpoint)
        if number % ROUNDS_PER_RATING == 0 or number == options.rounds:
            rating = rate(network, options.size, options.simulations, options.games)
            bar.write(f"Round {number}: {rating}")


if __name__ == "__main__":
    with contextlib.suppress(KeyboardInterrupt):
        main()

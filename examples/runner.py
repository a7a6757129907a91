"""An engine on the Python package: it runs for home, unless a wall gains enough.

quoridor sim "ugi:python3 examples/runner.py" easy
quoridor tune "ugi:python3 examples/runner.py" --param min_gain=4,1,8
"""

import quoridor_rs as q


def lead(position: q.Position, player: int) -> int:
    """How many steps the player is ahead of the nearest opponent."""
    steps = list(position.steps)
    own = steps.pop(player - 1)
    return min(steps) - own


def runner(position: q.Position, min_gain: int) -> str:
    def gain(move: str) -> int:
        return lead(position.play(move), position.turn) - lead(position, position.turn)

    best = max(position.legal_moves(), key=gain)
    steps = position.shortest_moves()
    return steps[0] if steps and gain(best) < min_gain else best


if __name__ == "__main__":
    q.serve_ugi(runner, name="Runner", options={"min_gain": (2, 1, 8)})

"""UGI by hand, with no library: an engine for the standard game that only runs for home.

quoridor sim easy "ugi:python3 examples/bare_ugi.py"
"""

import sys

Square = tuple[int, int]  # File and rank, from 0.
DIRECTIONS = [(0, 1), (0, -1), (1, 0), (-1, 0)]


def name(square: Square) -> str:
    return f"{chr(ord('a') + square[0])}{square[1] + 1}"


def neighbours(square: Square, walls: set[str]) -> list[Square]:
    found = []
    for dx, dy in DIRECTIONS:
        to = (square[0] + dx, square[1] + dy)
        x, y = min(square, to)
        # A wall is two squares long, so two walls could stand in the way of each step.
        other, way = ((x - 1, y), "h") if dy else ((x, y - 1), "v")
        if min(to) >= 0 and max(to) < 9 and not walls & {name((x, y)) + way, name(other) + way}:
            found.append(to)
    return found


def choose(moves: list[str]) -> str:
    pawns, mover = [(4, 0), (4, 8)], len(moves) % 2
    walls = {move for move in moves if len(move) == 3}
    for ply, move in enumerate(moves):
        if move not in walls:
            pawns[ply % 2] = (ord(move[0]) - ord("a"), int(move[1]) - 1)
    me, other = pawns[mover], pawns[1 - mover]

    targets = neighbours(me, walls)
    if other in targets:
        behind, around = (2 * other[0] - me[0], 2 * other[1] - me[1]), neighbours(other, walls)
        targets += [behind] if behind in around else around

    nearest_first = [(x, 0 if mover else 8) for x in range(9)]
    for square in nearest_first:
        nearest_first += [to for to in neighbours(square, walls) if to not in nearest_first]
    return name(next(to for to in nearest_first if to in targets and to not in pawns))


def main() -> None:
    moves: list[str] = []
    for line in sys.stdin:
        match line.split():
            case ["ugi"]:
                print("id name Runner\nugiok", flush=True)
            case ["isready"]:
                print("readyok", flush=True)
            case ["position", "startpos", *rest]:
                moves = rest[1:]
            case ["position", *_]:
                sys.exit("only the standard start is supported")
            case ["go", *_]:
                print("bestmove", choose(moves), flush=True)
            case ["quit"]:
                break


if __name__ == "__main__":
    main()

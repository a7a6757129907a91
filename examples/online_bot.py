"""Feels its way home in a game of two on a server: python3 online_bot.py LINK"""

import json
import sys
from contextlib import suppress
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

url = sys.argv[1].replace("#game=", "api/games/")
headers = {"Content-Type": "application/json"}


def post(path: str, **body: object) -> Any:
    return json.load(urlopen(Request(f"{url}/{path}", json.dumps(body).encode(), headers)))


def move(ply: int, trail: list[str]) -> None:
    """Tries the squares near the pawn, new and lower ones first. The server knows the rules."""
    file, rank = ord(trail[-1][0]), int(trail[-1][1])
    near = [f"{chr(file + x)}{rank + y}" for y in range(-2, 3) for x in range(-2, 3)]
    for square in sorted(near, key=trail.count):
        with suppress(HTTPError):
            post("moves", ply=ply, move=square)
            return trail.append(square)


seat = post("seats", name="Python")
headers["Authorization"] = f"Bearer {seat['token']}"
state = json.load(urlopen(url))
trail = [state["start"].split("/")[2].split()[1]]
for line in urlopen(Request(f"{url}/events", headers=headers)):
    if line.startswith(b"data:"):
        state = json.loads(line.removeprefix(b"data:"))
        if state["turn"] == seat["player"]:
            move(len(state["moves"]), trail)
        elif state["turn"] is None:
            break
print("Winner:", state["winner"])

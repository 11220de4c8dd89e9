"""Plays a whole game against the easy bot, through the API.

SPLENDOR_KEY=spl_… python examples/play_a_game.py http://127.0.0.1:8000
"""

import json
import os
import sys
import time
from typing import Any
from urllib.request import Request, urlopen


def call(path: str, body: dict[str, Any] | None = None) -> Any:
    """Send an API request (a POST if there is a body, else a GET), and return its JSON response."""
    headers = {"Authorization": f"Bearer {os.environ['SPLENDOR_KEY']}", "Content-Type": "application/json"}
    data = None if body is None else json.dumps(body).encode()
    with urlopen(Request(f"{sys.argv[1].rstrip('/')}/api/v1{path}", data, headers), timeout=30) as response:
        return json.load(response)


def choose(legal_moves: list[str]) -> str:
    """Buy where that is possible, and otherwise do the first thing on the list."""
    return next((move for move in legal_moves if move.startswith("buy")), legal_moves[0])


game = call("/games", {"bots": ["easy"]})
while game["status"] == "running":
    if game["your_turn"]:
        game = call(f"/games/{game['id']}/moves", {"position": game["position"], "move": choose(game["legal_moves"])})
    else:
        time.sleep(0.2)
        game = call(f"/games/{game['id']}")
print("Points:", *game["points"], "at", game["url"])

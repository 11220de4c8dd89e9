"""Hosts games through the site's own forms, as a signed-in player."""

from games.core.loaded_game import load_game
from games.models import Game

from .in_process import run_due_tasks
from .scenarios import confirmed_player
from .sign_in import client_of


def host(*friends, by="ada", **fields):
    """Send the new-game form with these friends at example.org, and return the game's id."""
    addresses = ", ".join(f"{name}@example.org" for name in friends)
    response = client_of(confirmed_player(by)).post("/new/", {"friends": addresses, **fields})
    assert response.status_code == 302, response.text
    run_due_tasks()
    return response.url.split("/")[2]


def act(game, do, by="ada", **fields):
    """Send one of the waiting room's forms, and return the page that follows."""
    page = client_of(confirmed_player(by)).post(f"/games/{game}/room/", {"do": do, **fields}, follow=True)
    run_due_tasks()
    return page


def join(game, *names):
    for name in names:
        client_of(confirmed_player(name)).post(f"/games/{game}/join/")
    run_due_tasks()
    return load_game(game)


def status_of(game):
    return Game.objects.get(pk=game).status

"""Calls the JSON API with a player's key."""

from django.test import Client

from games.accounts.api_keys import create_key

from .scenarios import confirmed_player


def api_client_for(name):
    """Return a function that calls the API as this player (a POST if given a body) and returns (status, JSON)."""
    client = Client(
        headers={"Authorization": f"Bearer {create_key(confirmed_player(name), 'tests')}"}, enforce_csrf_checks=True
    )

    def call(path, body=None):
        response = (
            client.get(f"/api/v1{path}") if body is None else client.post(f"/api/v1{path}", body, "application/json")
        )
        return response.status_code, response.json()

    return call

import pytest
from django.core.management import call_command
from django.db import DatabaseError, connection, transaction

from games.engine import HOUSE
from games.models import Move
from games.people import player_at
from games.play.starting import new_game
from tests.support.club import moves_of, open_game

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE games_move SET text = 'pass'",
        "DELETE FROM games_move",
        "INSERT INTO games_move (game_id, position, text, source, at) "
        "SELECT game_id, 0, 'pass', source, at FROM games_move",
        {"sqlite": "REPLACE INTO games_move SELECT * FROM games_move", "postgresql": "TRUNCATE games_move"},
    ],
)
def test_the_database_itself_refuses_to_rewrite_a_history(statement):
    table = open_game(played=1)
    connection.check_constraints()
    with pytest.raises(DatabaseError, match=r"append-only|one_entry_a_position"), transaction.atomic():
        connection.cursor().execute(statement if isinstance(statement, str) else statement[connection.vendor])
    assert [move.text for move in Move.objects.all()] == moves_of(table) != []


def test_each_new_game_has_a_deal_and_an_id_of_its_own():
    games = [new_game(HOUSE, [player_at("ada@example.org"), "easy"]).game for _ in range(3)]
    assert len({str(game.deal) for game in games}) == len({game.pk for game in games}) == 3


def test_the_migrations_match_the_models():
    call_command("makemigrations", "--check", "--dry-run", verbosity=0)

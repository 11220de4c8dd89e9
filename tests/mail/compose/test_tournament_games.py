"""The mails of a tournament's game name its end date, offer only what it allows, and give the result that counts."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.channels.summary import summarize
from games.core.loaded_game import load_game
from games.engine import HOUSE, Buy, ReserveDeck, legal_moves
from games.models import OutgoingMail
from games.notices.channel import NoticeContext
from games.play.game_start import new_game
from games.tournaments.organising import end_tournament
from tests.support.in_process import import_game, last_mail, reply, run_due_tasks
from tests.support.scenarios import confirmed_player
from tests.support.tournaments import member, move, play_round, running_games, start_tournament

pytestmark = pytest.mark.django_db
DAY = 86400


def test_a_turn_names_the_tournament_and_whichever_deadline_comes_first(clock):
    tournament = start_tournament(2, round_seconds=3 * DAY)
    [loaded] = running_games(tournament)
    first, second = (name.lower() for name in loaded.names)
    mail = last_mail(first, "turn")
    assert "“Office league”" in mail.subject and "Move by Wed 6 Jan" in mail.words
    assert "Round 1 of the tournament ends on Thu 7 Jan, 12:00" in mail.words
    clock.skip(hours=30)
    move(loaded)
    run_due_tasks()
    mail = last_mail(second, "turn")
    assert "ends on Thu 7 Jan" in mail.words and "closed and ranked" in mail.words and "Move by" not in mail.words


def test_no_mail_offers_a_forbidden_undo_or_a_rematch():
    tournament = start_tournament(2, allows_undo=False)
    first = running_games(tournament)[0].names[0].lower()
    turn = last_mail(first, "turn")
    assert "→ standings" in turn.text and "→ undo" not in turn.text and "→ rematch" not in turn.text
    reply(turn, "reserve deck 1")
    reply(turn, "reserve deck 2")
    assert "undo" not in last_mail(first, "refusal").text
    play_round(tournament)
    result = last_mail("p00", "result")
    assert "You won" in result.subject and "in round 1 of “Office league”: 1." in result.words
    reply(result, "reserve deck 1")
    assert "rematch" not in result.text + last_mail("p00", "refusal").text


def buy_a_card(loaded):
    """Play whole rounds until the first seat has bought a card, while the second only reserves."""
    while not (state := load_game(loaded.game.pk).state).hands[0].cards:
        move(loaded, max(legal_moves(state), key=lambda each: (isinstance(each, Buy), isinstance(each, ReserveDeck))))
        move(loaded)


def test_a_game_that_is_settled_at_the_end_date_says_so_and_ranks_its_players(clock):
    tournament = start_tournament(2, round_seconds=DAY)
    [loaded] = running_games(tournament)
    buy_a_card(loaded)
    clock.live(hours=25, step=DAY)
    leader, other = loaded.names
    won, lost = last_mail(leader.lower(), "result"), last_mail(other.lower(), "result")
    assert "You won" in won.subject and "Your place: 2 of 2." in lost.words
    assert "Round 1 of the tournament reached its end date" in lost.words
    assert f"It counts as a win for {leader}." in lost.words and "no person" not in lost.words + lost.html
    row, closed = OutgoingMail.objects.filter(kind="result").first(), load_game(loaded.game.pk)
    pushed = summarize(NoticeContext(row, row.player, timezone.now(), closed, closed.seat(row.seat_id)))
    assert pushed.lines[-1] == f"It counts as a win for {leader}."


def test_a_game_that_an_organiser_cuts_short_at_a_tie_is_won_by_nobody():
    tournament = start_tournament(2)
    end_tournament(member(tournament, "olga"), tournament)
    run_due_tasks()
    mail = last_mail("p00", "result")
    assert "Game over" in mail.subject and "ended early" in mail.words and "share first place" in mail.words


def test_a_timeout_warns_of_the_forfeit_and_the_result_explains_it(clock):
    tournament = start_tournament(2, seconds_per_move=3600, round_seconds=5400)
    absent, other = running_games(tournament)[0].names
    clock.live(minutes=70, step=600)
    assert "you forfeit a game in which a stand-in makes most" in last_mail(absent.lower(), "timeout").words
    clock.live(minutes=30, step=600)
    words = last_mail(absent.lower(), "result").words
    assert f"{absent} forfeits, because a stand-in" in words and f"It counts as a win for {other}." in words


def test_the_mails_of_an_ordinary_game_do_not_ask_for_a_tournament():
    players = [confirmed_player("ada"), confirmed_player("ben")]
    with CaptureQueriesContext(connection) as queries:
        new_game(HOUSE, players)
        new_game(HOUSE, players, title="Friday", host=players[0])
        import_game(played=4, title="Friday")
    assert not [query for query in queries if "games_pairing" in query["sql"] and "games_round" in query["sql"]]

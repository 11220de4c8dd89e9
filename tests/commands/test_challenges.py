"""Challenges on a ladder by mail: by name, by rung, by a tapped offer, or of the only one in reach."""

import html
import re
from urllib.parse import unquote

import pytest

from games.models import Game, Player
from games.reader.commands.rival_words import people_named, read_rival
from games.roster.rows import Person
from games.tournaments.creation import create_tournament
from games.tournaments.options import Options
from tests.support.in_process import last_mail, mails, moves_of, reply, run_due_tasks
from tests.support.member_mail import answer_to
from tests.support.tournaments import entrant_id, member, running_games, start_tournament, table, win

NAMES = {1: "Jo Green", 2: "Jo Black", 3: "Zoë Ruby", 4: "علی کریمی", 5: "Ben", 6: "Ben Ode"}


@pytest.fixture
def ladder(db):
    """Return a ladder's id and its players' names from the top. Each name is also that of their mailbox."""
    names = ("Ada", "Ben", "Ruby", "Dara", "Emil")
    tournament = start_tournament([Person(name, f"{name.lower()}@example.org") for name in names], "ladder")
    return tournament, rungs(tournament)


def rungs(tournament):
    return [name.lower() for _place, name, _points in table(tournament)]


def tables(tournament):
    return [{name.lower() for name in game.names} for game in running_games(tournament)]


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("jo green", [1]),
        ("Green", [1]),
        ("Jo G.", [1]),
        ("Jo", [1, 2]),
        ("zoe", [3]),
        ("علي", [4]),
        ("Ben", [5, 6]),
        ("Ben Ode", [6]),
        ("Jo Ruby", []),
        ("J", []),
    ],
)
def test_a_name_means_everyone_whom_it_fits(text, meant):
    assert people_named(read_rival(text).words, NAMES) == meant


def test_a_player_climbs_a_ladder_by_mail_alone(ladder):
    tournament, (first, second, third, fourth, climber) = ladder
    for rival in (second, first):
        reply(last_mail(climber), f"I'd like to challenge {rival.title()}.")
        reply(last_mail(climber, "turn"), "reserve deck 1")
        reply(last_mail(rival, "turn"), "resign")
        reply(last_mail(rival, "confirm"), "yes")
    assert rungs(tournament) == [climber, first, second, third, fourth]
    assert "nobody above you" in answer_to(last_mail(climber, "result"), "challenge").words


@pytest.mark.parametrize(
    "text", ["challenge {name}", "challenge 3", "Challenge rung 3 please", "چالش ۳", "challenge X [id{id}]"]
)
def test_a_challenge_starts_one_game_however_often_it_is_sent(ladder, text):
    tournament, order = ladder
    text = text.format(name=order[2], id=entrant_id(tournament, order[2]))
    assert "has begun" in answer_to(last_mail(order[4], "ladder"), text).words
    assert "still being played" in answer_to(last_mail(order[4], "ladder"), text).words
    assert tables(tournament) == [{order[2], order[4]}]


def test_challenge_alone_takes_the_only_choice_but_a_question_starts_nothing(ladder):
    tournament, order = ladder
    offer = answer_to(last_mail(order[1]), "Who can I challenge?")
    assert f"→ challenge {order[0].title()}" in offer.words and not tables(tournament)
    reply(last_mail(order[1], "ladder"), "challenge")
    assert tables(tournament) == [set(order[:2])]


@pytest.mark.parametrize(
    ("text", "starts"), [("{name}", True), ("3", True), ("yes", False), ("no", False), ("{name}?", False)]
)
def test_of_several_choices_a_bare_name_or_rung_picks_one(ladder, text, starts):
    tournament, order = ladder
    choices = answer_to(last_mail(order[4]), "challenge")
    assert choices.words.count("→ challenge") == 3 and not tables(tournament)
    answer = answer_to(choices, text.format(name=order[2].title()))
    assert tables(tournament) == ([{order[2], order[4]}] if starts else []) and "A move counts" not in answer.words


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("challenge Zed", "has that name"),
        ("challenge 1", "only the 3 players"),
        ("challenge 5", "only the 3 players"),
        ("challenge 0", "no rung 0"),
        ("challenge 99", "no rung 99"),
        ("challenge Ben [id999999999999999]", "not on the ladder"),
    ],
)
def test_a_challenge_that_cannot_be_made_names_the_cause_and_the_choices(ladder, text, cause):
    tournament, order = ladder
    words = answer_to(last_mail(order[4]), text).words
    assert cause in words and words.count("→ challenge") == 3 and not tables(tournament)


@pytest.mark.parametrize("change", ["result", "withdrawal"])
def test_a_rung_that_has_changed_hands_since_the_mail_is_not_challenged(ladder, change):
    tournament, order = ladder
    old = last_mail(order[4])
    if change == "result":
        reply(last_mail(order[3]), f"challenge {order[2]}")
        win(running_games(tournament)[0], order[3].title())
        run_due_tasks()
    else:
        reply(answer_to(last_mail(order[0]), "leave"), "yes")
    answer = answer_to(old, "challenge 3")
    assert f"{order[3].title()} is on rung 3" in answer.words and not tables(tournament)
    reply(answer, "challenge 3")
    assert tables(tournament) == [set(order[3:])]


def test_a_games_mail_takes_a_move_and_a_challenge_but_a_stranger_can_only_move(ladder):
    tournament, order = ladder
    reply(last_mail(order[4]), f"challenge {order[3]}")
    (game,) = running_games(tournament)
    reply(last_mail(order[4], "turn"), "reserve deck 1")
    reply(last_mail(order[3], "turn"), f"reserve deck 2\nchallenge {order[1]}", From="friend@else.example")
    assert len(moves_of(game)) == 2 and Game.objects.count() == 1
    reply(last_mail(order[3], "confirm-account"), "yes")
    assert tables(tournament)[1] == {order[1], order[3]}


def test_a_challenge_in_reply_to_another_tournament_of_the_club_goes_to_the_ladder(ladder):
    tournament, order = ladder
    organiser = member(tournament, "olga")
    create_tournament(organiser.club, "Cup", Options("swiss"), by=organiser)
    run_due_tasks()
    reply(mails(order[1], "entry")[0], "challenge")
    assert tables(tournament) == [set(order[:2])]


def test_someone_who_has_left_is_offered_the_way_back(ladder):
    tournament, order = ladder
    gone = answer_to(answer_to(last_mail(order[0]), "leave"), "yes")
    reply(answer_to(gone, "challenge Ben"), "yes")
    assert rungs(tournament) == [*order[1:], order[0]]


@pytest.mark.parametrize("language", ["en", "fa"])
@pytest.mark.parametrize("name", ["Jo", "Stop, and buy 17!", "Ben and leave club", "علی کریمی", "3", "★"])
def test_a_tapped_offer_challenges_that_player_whatever_their_name(ladder, name, language):
    tournament, order = ladder
    Player.objects.filter(email=f"{order[0]}@example.org").update(name=name)
    offer = answer_to(last_mail(order[1]), f"language {language}\nchallenges")
    tap = next(link for link in re.findall(r'href="(mailto:[^"]+)"', offer.html) if "%5B" in link.split("ref")[0])
    fields = dict(field.split("=", 1) for field in html.unescape(tap).partition("?")[2].split("&"))
    reply(offer, unquote(fields["body"]), Subject=unquote(fields["subject"]), In_Reply_To=None)
    (game,) = running_games(tournament)
    assert {seat.player.email.partition("@")[0] for seat in game.seats} == set(order[:2])
    assert last_mail(order[1], "club-answer").subject.startswith(("Done", "انجام شد"))

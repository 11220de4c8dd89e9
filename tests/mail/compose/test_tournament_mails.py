"""The mails that start and end a tournament's rounds, its news, and those of a ladder."""

import re
from datetime import time

import pytest

from games.engine import Deal
from games.mail.compose.layout import MAX_WIRE_BYTES
from games.models import Pairing, Player
from games.notices import club_kinds, outbox
from games.notices.delivery import deliver
from games.roster.rows import Person
from games.tournaments import entries, organising
from games.tournaments.creation import start_for_operator
from games.tournaments.options import Options
from games.tournaments.progress import advance
from tests.support.in_process import last_mail, mails, reply, run_due_tasks
from tests.support.scenarios import confirmed_player, link_in
from tests.support.tournaments import (
    entrant_id,
    member,
    people,
    play_round,
    play_to_the_end,
    running_games,
    start_tournament,
    win,
)

pytestmark = pytest.mark.django_db


def hold_mail_to(name):
    """Give the player quiet hours that end an hour after the test's clock starts."""
    Player.objects.filter(pk=confirmed_player(name).pk).update(quiet_from=time(11), quiet_until=time(13))


def deliver_only(tournament, name, notice):
    """Send one notice of a large tournament, and none of those that wait."""
    player = member(tournament, name).player
    outbox.notify_player(player, notice)
    deliver(player.mails.latest("pk").pk)
    return last_mail(player.email)


def test_one_mail_starts_a_round_with_each_games_rivals_seat_link_and_seal(clock, client):
    tournament = start_tournament(4, round_count=1)
    [mail] = mails("p00", "round")
    assert not any(mails(f"p{number:02}", "start") for number in range(4))
    assert "You have 3 games, to be played by Mon 1 Feb, 12:00" in mail.words and "Guide sheet" in mail.text
    own = [loaded for loaded in running_games(tournament) if "P00" in loaded.names]
    links = re.findall(r"http://testserver(/play/\w+/)\n", mail.text)
    for loaded, link in zip(own, links, strict=True):
        seat, [rival] = loaded.names.index("P00"), set(loaded.names) - {"P00"}
        assert f"With {rival} ({loaded.game.pk[:4]}) • You have seat {seat + 1} of 2." in mail.words
        assert client.get(link).status_code == 200 and link in mail.html
        assert Deal.from_data(loaded.game.deal).seal(loaded.game.salt) in mail.text
        assert loaded.game.salt not in mail.text + mail.html
    assert len(mails("p00", "turn")) == sum(loaded.names[0] == "P00" for loaded in own)
    assert not any(link in last_mail("p01", "round").text for link in links)


def test_a_bye_is_told_and_the_guide_comes_with_a_players_first_game():
    play_to_the_end(start_tournament(5, "swiss"))
    bye, first, second = mails("p04", "round")
    assert "You have a bye, which counts as a win." in bye.words and "/play/" not in bye.text
    assert ["The goal" in mail.text for mail in (bye, first, second)] == [False, True, False]


def test_each_round_ends_with_the_table_and_the_last_names_the_winner():
    play_to_the_end(start_tournament(4))
    first, _second, last = mails("p03", "standings")
    assert "Round 1 is over" in first.subject and "Round 2 follows" in first.words
    assert "The winner is P00." in last.words and "Your place: 4 of 4. Points: 0." in last.words
    assert "• 1. P00: 3 • 2. P01: 2 • 3. P02: 1 • 4. P03 (you): 0" in last.words
    assert last_mail("p00", "standings").subject.startswith("You won: ")
    assert "The winner is P00." in last_mail("olga").words and "Your place" not in last_mail("olga").words


def test_mail_that_was_held_says_nothing_that_has_become_false(clock):
    hold_mail_to("p03")
    tournament = start_tournament(4)
    organising.extend_round(member(tournament, "olga"), tournament, 1, 3600)
    play_round(tournament)
    play_round(tournament)
    clock.live(hours=2)
    assert [mail.subject.partition(":")[0] for mail in mails("p03", "round")] == ["Round 3 of 3 has begun"]
    first, second = mails("p03", "standings")
    assert "has moved on" in first.words and "P00: 1" in first.words and "Round 3 follows" in second.words
    assert not mails("p03", "tournament-news")


def test_a_season_ends_with_promotion_relegation_and_the_next_start(clock):
    tournament = start_tournament(8, "league", division_size=4, promoted=1, round_count=1)
    play_round(tournament)
    assert "You go down to division 2" in last_mail("p03", "standings").words
    promoted = last_mail("p04", "standings")
    assert "You go up to division 1." in promoted.words and "Division 2 • 1. P04 (you) ↑: 3" in promoted.words
    assert "Season 2 starts on Thu 7 Jan" in promoted.words and "You are in it." in promoted.words
    assert "You go " not in last_mail("p01", "standings").words
    assert "→ enter" in last_mail("olga", "standings").text


def test_news_reaches_those_whom_it_concerns(clock):
    tournament = start_tournament(4)
    olga = member(tournament, "olga")
    organising.extend_round(olga, tournament, 1, 86400, "Holidays")
    run_due_tasks()
    assert "Olga extended round 1 until Tue 2 Feb, 12:00 (UTC). Reason: “Holidays”" in last_mail("p01").words
    play_round(tournament)
    pairing = next(each for each in Pairing.objects.order_by("pk") if entrant_id(tournament, "p00") in each.seated)
    organising.correct_result(olga, tournament, pairing.pk, [1, 1])
    organising.remove_player(olga, tournament, entrant_id(tournament, "p03"))
    run_due_tasks()
    assert "P00 (you): ½" in last_mail("p00", "tournament-news").words
    removed = last_mail("p03", "tournament-news")
    assert "Olga removed P03." in removed.words and "→ enter" not in removed.text
    organising.end_tournament(olga, tournament)
    run_due_tasks()
    ended = last_mail("p01", "tournament-news")
    assert "Olga ended it." in ended.words and "◇ Standings" in ended.text and "The winner is" in ended.words


def test_a_ladder_is_climbed_by_the_offers_of_its_mails(clock):
    tournament = start_tournament(5, "ladder")
    assert "nobody above you" in last_mail("p00", "ladder").words
    mail = last_mail("p04", "ladder")
    offers = re.findall(r"→ (challenge .*)", mail.text)
    assert "Your rung: 5 of 5." in mail.words and [offer.split()[1] for offer in offers] == ["P03", "P02", "P01"]
    assert mail.html.count("body=challenge%20") == 3 and "challenge P03</a>" in mail.html
    reply(mail, offers[-1])
    assert "You are challenged" in last_mail("p01", "round").subject
    assert "Your challenge has begun" in last_mail("p04", "round").subject
    entries.withdraw(member(tournament, "p00"), tournament)
    win(running_games(tournament)[0], "P04")
    run_due_tasks()
    loser = last_mail("p01", "standings")
    assert "P04 climbed from rung 4 to 1. You dropped from rung 1 to 2." in loser.words
    assert "again 3 days after" in loser.words and "→ challenge" not in loser.text


def test_an_answer_shows_the_standings_the_games_and_the_commands_as_they_are(client):
    start_tournament(4)
    reply(last_mail("p00", "round"), "board\nhelp")
    answer = last_mail("p00", "club-answer")
    assert "P00 (you): 0" in answer.words and "◇ With P0" in answer.text and "→ leave club" in answer.text
    assert client.get(link_in(answer, "/member/")).status_code == 200


@pytest.mark.parametrize("text", ["leave club", "<b>standings</b>"])
def test_a_name_or_a_title_stays_text_and_is_no_command_when_it_is_quoted(text):
    roster = [Person(text, "p00@example.org"), *people(4)[1:]]
    tournament = start_for_operator(text, Options("swiss"), roster).pk
    run_due_tasks()
    play_round(tournament)
    for mail in (mails("p01", "round")[0], last_mail("p01", "standings")):
        assert "<b>standings" not in mail.html
        reply(mail, mail.text.partition("\n")[2], Subject=mail.subject)
    assert not any(
        "Please confirm" in mail.subject or "◇ Standings" in mail.text for mail in mails("p01", "club-answer")
    )
    assert member(tournament, "p01").active


def test_a_large_field_shows_the_top_and_the_readers_neighbours(django_assert_max_num_queries):
    tournament = start_for_operator("Open", Options("ladder"), people(300)).pk
    notice = club_kinds.LadderPlace(member(tournament, "p150").pk, tournament)
    with django_assert_max_num_queries(40):
        mail = deliver_only(tournament, "p150", notice)
    rungs = [int(rung) for rung in re.findall(r"^• (\d+)\. ", mail.text, re.MULTILINE)]
    assert rungs == [*range(1, 11), *range(148, 155)] and "and 146 more players" in mail.words


def test_a_round_of_many_games_among_long_persian_names_lists_them_all_and_fits():
    roster = [Person(f"{'ژ' * 37} {number}", f"p{number:02}@example.org") for number in range(13)]
    options = Options("round-robin", table=3, round_count=1)
    tournament = start_for_operator("ژ" * 40, options, roster, language="fa").pk
    advance(tournament)
    mail = deliver_only(tournament, "p00", club_kinds.RoundStart(member(tournament, "p00").pk, tournament, 1))
    assert len(mail.raw) <= MAX_WIRE_BYTES
    assert len(re.findall(r"/play/\w+/\n", mail.text)) == member(tournament, "p00").player.seats.count() > 5


def test_a_correction_that_changes_the_winner_names_the_new_one():
    tournament = start_tournament(2)
    play_round(tournament)
    pairing, loser = Pairing.objects.get(), entrant_id(tournament, "p01")
    places = [1 if entrant == loser else 2 for entrant in pairing.entrants]
    organising.correct_result(member(tournament, "olga"), tournament, pairing.pk, places)
    run_due_tasks()
    assert "The winner is P01." in last_mail("p00", "tournament-news").words


def test_the_end_of_the_groups_tells_each_player_whether_they_go_on(monkeypatch):
    def two_groups(options, players):
        return ([[0, 2], [1, 3]], 1) if players == 4 else ([range(players)], 0)

    monkeypatch.setattr("games.tournaments.planning.groups_of", two_groups)  # real groups need over 20 players
    play_to_the_end(start_tournament(4))
    assert "and you go on." in mails("p01", "standings")[0].words
    assert "Office league · Final" in last_mail("p01", "round").words
    groups, final = mails("p03", "standings")
    assert "you do not go on." in groups.words and "↑ marks the places that go on" in groups.words
    assert "The winner is P00." in final.words and "◇ Final" in final.text and "◇ Group 2" in final.text


def test_an_organiser_who_does_not_play_hears_of_the_start_and_how_to_manage_it():
    tournament = start_tournament(4)
    [mail] = mails("olga")
    assert "It began with 4 players." in mail.words and f"/tournaments/{tournament}/manage/" in mail.text


def test_a_player_who_made_no_move_is_warned_in_the_next_rounds_mail(clock):
    tournament = start_tournament(4, on_timeout="forfeit")
    silent, rival = running_games(tournament)[0].names
    clock.live(step=86400, days=2, minutes=1)
    warning = "If you make none now, you are taken out."
    assert [warning in mail.words for mail in mails(silent.lower(), "round")] == [False, True]
    assert warning not in last_mail(rival.lower(), "round").words


def test_a_leagues_last_mail_promises_no_season_that_will_not_come(clock):
    play_to_the_end(start_tournament(2, "league", season_count=1))
    assert "That was the league's last season." in last_mail("olga").words
    start_tournament(2, "league", on_timeout="forfeit")
    clock.live(step=86400, days=2, minutes=1)
    assert "Season 2 cannot start until two players have entered." in last_mail("olga").words

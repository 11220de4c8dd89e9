"""`standings` by mail and on a page, and a move that comes in reply to a mail with no table."""

import pytest

from games.commands import standings
from games.tournaments.loaded import load_tournament
from tests.support.in_process import import_game, last_mail, mails, moves_of, reply
from tests.support.member_mail import ANSWER, answer_to
from tests.support.scenarios import link_in
from tests.support.tournaments import member, play_round, running_games, start_tournament, table

pytestmark = pytest.mark.django_db
TAKE = "take white blue green"


def first_game(players=4, **options):
    """Return a new tournament's first game, and the address of its mover."""
    game = running_games(start_tournament(players, **options))[0]
    return game, game.mover.player.email


@pytest.mark.parametrize("kind", ["round", "standings", "result"])
def test_any_mail_of_a_tournament_can_ask_for_the_standings(kind):
    play_round(start_tournament(4))
    words = answer_to(last_mail("p00", kind), "standings").words
    assert all(name in words for name in ("P00 (you)", "P01", "P02", "P03"))


def test_a_move_beside_standings_is_played():
    game, mover = first_game()
    assert "(you)" in answer_to(last_mail(mover, "turn"), f"{TAKE}\nstandings").words
    assert moves_of(game) == [TAKE]


@pytest.mark.parametrize(
    "talk",
    [
        "Challenge accepted! {move}",
        "Standings!\n{move}",
        "{move}\n\nBest,\nJo\nChallenge Director",
        "{move}\nsay standings",
    ],
)
def test_table_talk_loses_no_move_and_asks_for_nothing(talk):
    game, mover = first_game()
    reply(last_mail(mover, "turn"), talk.format(move=TAKE))
    assert moves_of(game) == [TAKE] and not mails(mover, ANSWER)


def test_in_an_ordinary_game_the_standings_are_still_its_table():
    import_game()
    reply(last_mail("ada"), "Show me the standings")
    assert last_mail("ada").kind == "board"


def test_the_text_field_of_a_page_gives_the_standings_and_does_not_leave(client):
    game, mover = first_game()
    link = link_in(last_mail(mover, "turn"), "/play/")
    page = client.post(link, {"position": 0, "move": "standings"}, follow=True).text
    assert "The whole table is at" in page and "(you)" in page
    assert "Sign in, or send it by mail" in client.post(link, {"position": 0, "move": "leave"}, follow=True).text
    assert moves_of(game) == []


def test_a_line_with_a_games_code_in_reply_to_a_digest_can_ask(clock):
    game, mover = first_game(3, round_count=1)
    reply(last_mail(mover, "turn"), f"{TAKE}\ndigest 13:00")
    for each in running_games(game.game.pairing.round.tournament_id):
        if mover in [seat.player.email for seat in each.seats] and each.mover.player.email != mover:
            reply([m for m in mails(each.mover.player.email, "turn") if m.game == each.game.pk][-1], "reserve deck 1")
    clock.live(hours=25)
    assert "(you)" in answer_to(last_mail(mover, "digest"), f"{game.game.pk[:4]}: standings").words


def test_a_large_field_shows_the_top_and_the_readers_neighbours():
    ladder = start_tournament(30, "ladder")
    reader = member(ladder, table(ladder)[19][1])
    (shown,) = standings.tables(load_tournament(ladder), reader.pk)
    assert [row.place for row in shown.rows] == [*range(1, 11), *range(17, 24)] and shown.left_out == 7
    assert [(row.place, row.is_reader) for row in shown.rows if row.after_gap or row.is_reader] == [
        (17, False),
        (20, True),
    ]


@pytest.mark.parametrize("text", [TAKE, "I'll have a white, a blue and a green please", "سفید و آبی و سبز بردار"])
def test_a_move_in_reply_to_the_rounds_mail_is_offered_with_its_table(text):
    game, mover = first_game()
    reply(last_mail(mover, "round"), text)
    question = last_mail(mover)
    assert moves_of(game) == [] and (question.kind, question.game) == ("refusal", game.game.pk)
    assert not mails(mover, ANSWER)
    reply(question, "yes")
    assert moves_of(game) == [TAKE]


def test_a_move_beside_a_command_is_not_passed_over():
    game, mover = first_game()
    answer_to(last_mail(mover, "round"), "standings\nI'll have a white, a blue and a green")
    assert moves_of(game) == [] and TAKE in last_mail(mover, "refusal").words


def test_with_several_games_waiting_or_none_a_move_is_played_in_none_and_the_games_are_listed():
    tournament = start_tournament(5, round_count=1)
    assert "none was played" in answer_to(last_mail("p00", "round"), TAKE).words
    play_round(tournament)
    assert "none was played" in answer_to(last_mail("p00", "round"), TAKE).words
    assert not any(mail.kind == "refusal" for mail in mails("p00"))


@pytest.mark.parametrize("text", [f"plan {TAKE}", "say Good luck", "undo", "hint"])
def test_a_command_for_one_game_is_refused_by_name(text):
    game, mover = first_game()
    answer = answer_to(last_mail(mover, "round"), text)
    assert f"“{text.split()[0]}” is about one game" in answer.words and "/play/" in answer.text and not moves_of(game)


def test_a_receipt_offers_no_undo_where_the_tournament_allows_none():
    game, mover = first_game(allows_undo=False)
    reply(last_mail(mover, "turn"), f"{TAKE}\n\nThe garden is looking lovely this week, we planted tulips.")
    assert moves_of(game) == [TAKE] and "undo" not in last_mail(mover, "receipt").words


def test_after_the_game_a_yes_picks_the_standings_that_a_refusal_offers():
    play_round(start_tournament(4))
    reply(last_mail("p00", "result"), TAKE)
    assert "(you)" in answer_to(last_mail("p00", "refusal"), "yes").words

"""Joining, entering and leaving by mail."""

import pytest

from games.core.loaded_game import load_game
from games.engine import legal_moves
from games.lobby.blocking import has_blocked
from games.models import Tournament
from games.privacy.erasure import erase_account
from games.roster.rows import Person
from games.tournaments.creation import create_tournament, create_with_roster
from games.tournaments.entries import has_entered, latest_entrant
from games.tournaments.options import Options
from tests.support.clubs import invite, new_club, row_of
from tests.support.in_process import last_mail, mails, reply, run_due_tasks
from tests.support.member_mail import ANSWER, answer_to
from tests.support.scenarios import confirmed_player
from tests.support.tournaments import member, play_round, running_games, start_tournament, table

pytestmark = pytest.mark.django_db


def invited(language="en"):
    organiser = new_club(language=language)
    invite(organiser, "ada")
    run_due_tasks()
    return organiser, last_mail("ada", "club-invitation")


def asked_to_enter():
    organiser = new_club("olga", "ada", "ben", "cleo")
    tournament = create_tournament(organiser.club, "Spring cup", Options("swiss"), by=organiser)
    run_due_tasks()
    return lambda: has_entered(latest_entrant(row_of(organiser, "ada"), tournament)), last_mail("ada", "entry")


def is_playing(tournament_id, name="p00"):
    return member(tournament_id, name).entrants.filter(state="playing").exists()


def test_a_tournament_is_played_from_the_invitation_to_the_winner_by_mail_alone():
    people = [Person("Ada", "ada@example.org"), Person("Ben", "ben@example.org")]
    people += [Person("سارا", "sara@example.org", "fa"), Person("Dara", "dara@example.org")]
    tournament = create_with_roster(
        confirmed_player("olga"), "Office cup", Options("round-robin"), people, plays=False, client="192.0.2.1"
    )
    run_due_tasks()
    for name, text in {"ada": "Count me in!", "ben": "yes", "sara": "حتما، من هستم!", "dara": "No, thanks."}.items():
        reply(last_mail(name, "club-invitation"), text)
    while games := running_games(tournament.pk):
        game = games[0]
        reply(last_mail(game.mover.player.email, "turn"), str(legal_moves(game.state)[0]))
        assert load_game(game.game.pk).game.position == 1
        loser = game.seats[game.names.index(max(game.names))].player.email
        reply([mail for mail in mails(loser, "turn") if mail.game == game.game.pk][-1], "resign")
        reply(last_mail(loser, "confirm"), "yes")
    assert [name for _place, name, _points in table(tournament.pk)] == ["Ada", "Ben", "سارا"]
    assert Tournament.objects.get().state == "finished" and "The winner is Ada" in last_mail("ben", "standings").words
    assert [mail.kind for mail in mails("dara")] == ["club-invitation", ANSWER]


@pytest.mark.parametrize(
    ("text", "state"),
    [
        ("accept", "active"),
        ("Hi Olga,\n\nI'd love to join the club.\n\nAda", "active"),
        ("join", "active"),
        ("قبول", "active"),
        ("decline", "declined"),
        ("Sorry, not this time.", "declined"),
        ("leave", "declined"),
        ("نه ممنون", "declined"),
        ("yes\nno", "invited"),
        ("Yes, if Ben plays", "invited"),
        ("What is this?", "invited"),
        ("", "invited"),
        ("standings", "invited"),
        ("help", "invited"),
        ("challenge Olga", "invited"),
    ],
)
def test_a_reply_to_a_clubs_invitation_answers_it_or_is_asked_again(text, state):
    organiser, invitation = invited()
    answer = answer_to(invitation, text)
    assert row_of(organiser, "ada").state == state
    assert ("→ accept" in answer.words) == (state == "invited")


def test_the_answer_to_an_unclear_reply_takes_the_yes_and_a_second_yes_changes_nothing():
    organiser, invitation = invited()
    assert "You have joined" in answer_to(answer_to(invitation, "Hmm?"), "yes").words
    assert "already" in answer_to(invitation, "yes").words and row_of(organiser, "ada").active


def test_a_late_no_from_a_member_asks_before_it_takes_them_out():
    organiser, invitation = invited()
    reply(invitation, "yes")
    question = answer_to(invitation, "no")
    assert row_of(organiser, "ada").active
    reply(question, "yes")
    assert row_of(organiser, "ada").state == "left"


def test_an_invitee_can_change_their_mind_choose_a_name_and_a_language():
    organiser, invitation = invited()
    reply(invitation, "no")
    answer = answer_to(invitation, "accept\nname Ada King\nlanguage Persian")
    row = row_of(organiser, "ada")
    assert (row.state, row.player.name, answer.message["Content-Language"]) == ("active", "Ada King", "fa")


def test_an_invitee_can_block_all_invitations():
    organiser, invitation = invited()
    reply(invitation, "block")
    assert has_blocked("ada@example.org") and not row_of(organiser, "ada").active


@pytest.mark.parametrize(("yes", "no"), [("accept", "decline"), ("Sure!", "No thanks"), ("enter", "withdraw")])
def test_before_the_start_a_member_enters_and_withdraws_with_no_question(yes, no):
    has_entered_it, invitation = asked_to_enter()
    reply(invitation, yes)
    assert has_entered_it()
    reply(invitation, no)
    assert not has_entered_it()


def test_the_invitation_is_repeated_only_while_it_is_unanswered():
    _has_entered_it, invitation = asked_to_enter()
    assert "→ accept" in answer_to(invitation, "standings").words
    reply(invitation, "yes")
    assert "→ accept" not in answer_to(invitation, "standings").words


@pytest.mark.parametrize("kind", ["round", "turn"])
@pytest.mark.parametrize("command", ["leave", "I have to drop out, sorry.", "leave club", "ترک مسابقات"])
def test_leaving_a_running_tournament_waits_for_a_yes(kind, command):
    tournament = start_tournament(4)
    name = running_games(tournament)[0].mover.player.name.lower()
    question = answer_to(last_mail(name, kind), command)
    assert is_playing(tournament, name) and "You would resign" in question.words
    reply(question, "yes")
    assert not is_playing(tournament, name) and member(tournament, name).active == (command != "leave club")


@pytest.mark.parametrize("text", ["no", "ok thanks", "Count me in!", "yes\nno", "Yes, only if I lose", "", "standings"])
def test_nothing_but_a_plain_yes_confirms_leaving(text):
    tournament = start_tournament(4)
    answer_to(answer_to(last_mail("p00", "round"), "leave"), text)
    assert is_playing(tournament)


def test_a_late_yes_or_a_second_one_is_asked_again(clock):
    ladder = start_tournament(4, "ladder")
    old = answer_to(last_mail("p00", "ladder"), "leave")
    clock.skip(days=3)
    question = answer_to(old, "yes")
    assert is_playing(ladder)
    reply(answer_to(question, "yes"), "enter")
    assert "Do you want to leave" in answer_to(question, "yes").words and is_playing(ladder)


@pytest.mark.parametrize("text", ["no", "Count me out", "yes", "Thanks, looking forward to it!", "resign"])
def test_a_word_in_reply_to_a_rounds_mail_takes_nobody_out(text):
    tournament = start_tournament(4)
    answer_to(last_mail("p00", "round"), text)
    assert is_playing(tournament) and len(running_games(tournament)) == 2


def test_a_reply_to_an_earlier_season_is_about_the_current_one():
    league = start_tournament(4, "league", round_count=1)
    old = last_mail("p00", "round")
    play_round(league)
    assert "season 2" in answer_to(old, "leave").words


def test_the_only_organiser_is_asked_before_leaving():
    tournament = start_tournament(2, round_count=1)
    play_round(tournament)
    assert "only organiser" in answer_to(last_mail("olga"), "leave club").words and member(tournament, "olga").active


def test_leaving_a_club_is_always_asked_about_and_can_be_undone():
    organiser, invitation = invited()
    question = answer_to(answer_to(invitation, "yes"), "leave club")
    assert row_of(organiser, "ada").active
    gone = answer_to(question, "yes")
    assert row_of(organiser, "ada").state == "left"
    reply(gone, "join")
    assert row_of(organiser, "ada").active


def test_leaving_a_swiss_is_said_to_be_final_and_a_later_no_does_not_pretend_otherwise():
    start_tournament(4, "swiss")
    question = answer_to(last_mail("p00", "round"), "leave")
    assert "You could not come back to “Office league”." in question.words
    answer_to(question, "yes")
    assert "You have left already." in answer_to(question, "no").words


def test_words_that_are_not_understood_are_answered_with_the_way_out_or_in():
    start_tournament(4, "ladder")
    mail = last_mail("p00", "ladder")
    assert "→ leave tournament" in answer_to(mail, "This is all a bit much for me.").words
    answer_to(answer_to(mail, "leave"), "yes")
    assert "→ enter" in answer_to(mail, "That was a mistake.").words


def test_a_rivals_erasure_leaves_a_game_its_tournaments_commands():
    tournament = start_tournament(3, table=3)
    mover, rival, _third = running_games(tournament)[0].seats
    erase_account(rival.player)
    run_due_tasks()
    assert "Former player" in answer_to(last_mail(mover.player.email, "turn"), "standings").words

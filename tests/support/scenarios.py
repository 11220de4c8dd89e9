"""Builds players, games and mails for tests, from one player up to a site that has every kind of page and mail."""

import re
from datetime import timedelta
from email.utils import make_msgid

from django.utils import timezone

from games.accounts import email_change, sign_in_links
from games.bots.lesson.script import STEPS
from games.clubs import invitations, organising
from games.clubs.members import membership
from games.core.loaded_game import games_waiting_for, load_game
from games.core.player_identity import get_or_create_player
from games.engine import HOUSE
from games.lobby import hosting
from games.mail.inbound import inbox
from games.models import Game, Player
from games.notices import kinds, outbox
from games.notices.kinds import NewLinks, Restored
from games.play.game_start import new_game
from games.roster.rows import Person
from games.text import use_language
from games.tournaments import creation, ladder
from games.tournaments.options import Options
from games.tournaments.organising import extend_round

from .cases import recorded
from .in_process import import_game, last_mail, reply, run_due_tasks
from .puzzles import send_puzzle_mails
from .tournaments import play_round

NAMES = {"en": ("Ada", "Ben", "Cleo"), "fa": ("سارا", "نیما", "لیلا")}
LEARNER = "lea@example.org"
CLUB_NAMES = {"en": ("Olga", "Emil", "Fay", "Gus", "Hana"), "fa": ("مینا", "امید", "فریبا", "کاوه", "هانا")}
CLUB_TITLES = {"en": "Harbour Street", "fa": "خیابان بندر"}


def confirmed_player(name, language="en"):
    """Return the confirmed player <name>@example.org, creating them if needed."""
    return get_or_create_player(f"{name}@example.org", name=name.title(), language=language, confirmed=True)


def send_move(name, text="plan reserve deck 1 else reserve deck 2 else reserve deck 3"):
    """Reply to the player's last mail, by default with a move that is legal at any table of the house rules."""
    reply(last_mail(name), text)


def reload(loaded):
    return load_game(loaded.game.pk)


def link_in(mail, start):
    """Return the path of the first link in the mail's text whose path begins with `start`."""
    return re.search(rf"https?://[^/\s]+({re.escape(start)}\S*)", mail.text)[1]


def suggestion_in(mail):
    """Return the first reply that the mail offers."""
    return re.search(r"^\W?[→←] \W?(\w.*?)\W?$", mail.text, re.MULTILINE)[1]


def send_new_mail(text, sender="ada@example.org", cc="", subject="Hello", name="Ada L"):
    """Send a new mail, not a reply, to the service's address, and run the tasks that follow."""
    head = f"From: {name} <{sender}>\nTo: play@splendor.example\nCc: {cc}\nSubject: {subject}\n"
    raw = f"{head}Message-ID: {make_msgid(domain='example.org')}\nContent-Type: text/plain; charset=utf-8\n\n{text}\n"
    inbox.accept(raw.encode(), way="test", recipient="play@splendor.example", envelope_sender=sender)
    run_due_tasks()


def rated_game(first, second):
    """Play and return a rated game that `second` wins because `first` resigns."""
    loaded = new_game(HOUSE, [first, second], rated=True)
    run_due_tasks()
    reply(last_mail(first.email, "turn"), "resign")
    reply(last_mail(first.email, "confirm"), "confirm resign")
    return load_game(loaded.game.pk)


def populate_site(language):
    """Fill the site with players, games and most kinds of mail.

    Returns Ada, a running game in which she is to move, a finished game, and an open game that she hosts.
    """
    seats = [{"name": name, "language": language} for name in NAMES[language]]
    record = recorded(3, "house")
    finished = import_game(record, len(record["moves"]) - 1, seats)
    reply(last_mail(finished.mover.player.email, "turn"), record["moves"][-1])
    ada, ben, cleo = (Player.objects.get(email=f"{name}@example.org") for name in ("ada", "ben", "cleo"))
    rated_game(ada, ben)
    rated_game(ben, ada)
    running = import_game(record, 45, seats, public=True, hints=True)
    turn, waiting = last_mail("ada", "turn"), last_mail("ben", "start")
    reply(waiting, {"en": "say Take your time!", "fa": "بگو عجله نکن!"}[language])
    for line in ("plan buy 17", "vacation 3 days", "settings"):
        reply(waiting, line)
    for line in ("buy 90", "help", "board", "hint"):
        reply(turn, line)
    recoveries = (Restored(timezone.now().isoformat()), NewLinks())
    for notice in (kinds.Reminder(last=True), kinds.Timeout(), kinds.UndoDeclined(by=1), *recoveries):
        outbox.notify(load_game(running.game.pk).seats[0], notice, 45, dedupe_key="shown")
    outbox.notify_player(ada, kinds.Digest())
    with use_language(language):
        hosted = hosting.host_game(ada, HOUSE, ["dara@example.org"], ["easy"], 1, client="test", public=True)
        expiring = hosting.host_game(cleo, HOUSE, [], [], 1, client="test")
        sign_in_links.request_sign_in_link(ada.email, client="test")
        email_change.request_email_change(ada, "ada@example.net", client="test")
    Game.objects.filter(pk=expiring.game.pk).update(created_at=timezone.now() - timedelta(days=20))
    send_new_mail("new", cc="ben@example.org")
    return ada, running, finished, hosted


def send_rare_mails(language):
    """Send the kinds of mail that `populate_site` does not. Call that first, since this uses its players."""
    send_club_mails(language)
    send_puzzle_mails(language)
    send_lesson_mails(language)
    _host_without_playing(language)
    import_game(seats=[{"name": name, "language": language} for name in NAMES[language][:2]])
    turn = last_mail("ada", "turn")
    reply(turn, "reserve 31")
    reply(turn, "undo")
    reply(last_mail("ben", "undo"), "agree")
    reply(last_mail("ben", "result"), {"en": "say Well played!", "fa": "بگو خوب بازی کردی!"}[language])
    reply(turn, "vacation 20 days stand-in", From="a.friend.of.the.family@elsewhere.example")
    ada = Player.objects.get(email="ada@example.org")
    outbox.notify_player(ada, kinds.Digest())
    run_due_tasks()
    first, second = (game_id[:4] for game_id in games_waiting_for(ada))
    reply(last_mail("ada", "digest"), f"{first}: take white blue gren\n{second}: buy 90\n2b2b: buy 17")
    send_new_mail("new", cc=", ".join(f"friend{number}@example.org" for number in range(5)))
    outbox.notify_player(ada, kinds.AddressChanged(), address="old@example.org", asked_for=True)
    run_due_tasks()


def send_lesson_mails(language):
    """Take LEARNER through the lesson by mail, with one reply that holds no move."""
    send_new_mail({"en": "learn", "fa": "آموزش"}[language], LEARNER, name=NAMES[language][0])
    reply(last_mail(LEARNER, "invitation"), "confirm")
    reply(last_mail(LEARNER, "turn"), "ok")
    for _step in range(STEPS):
        reply(turn := last_mail(LEARNER, "turn"), suggestion_in(turn))


def send_club_mails(language):
    """Send every kind of mail of a club, to players of its own."""
    addresses = (f"{name.lower()}@club.example" for name in CLUB_NAMES["en"])
    olga, *players = (Person(*each) for each in zip(CLUB_NAMES[language], addresses, strict=True))
    title, emil, hana = CLUB_TITLES[language], players[0].address, players[-1].address

    def start(format_):
        tournament = creation.start_for_operator(title, Options(format_), players, language=language, organisers=[olga])
        run_due_tasks()
        return tournament

    def member_at(tournament, address):
        return membership(tournament.club_id, Player.objects.get(email=address))

    rungs = start("ladder")
    ladder.challenge(member_at(rungs, hana), rungs.pk, rungs.entrants.get(seed=0).pk)
    play_round(rungs.pk)
    swiss = start("swiss")
    organiser = member_at(swiss, olga.address)
    extend_round(organiser, swiss.pk, 1, 86400)
    run_due_tasks()
    play_round(swiss.pk)
    reply(last_mail(emil, "round"), "board\nhelp")
    reply(last_mail(emil, "round"), "vacation 3 days", From="a.friend.of.the.family@elsewhere.example")
    creation.create_tournament(swiss.club, title, Options("league"), by=organiser)
    invitations.invite(organiser, [Person("Ivo", "ivo@club.example")], client="test")
    organising.set_organiser(organiser, member_at(swiss, emil).pk, True)
    run_due_tasks()


def _host_without_playing(language):
    host = Player.objects.get(email="olga@club.example")
    with use_language(language):
        hosting.host_game(host, HOUSE, ["emil@club.example", "fay@club.example"], [], 0, client="t", host_plays=False)
    run_due_tasks()
    for address in ("emil@club.example", "fay@club.example"):
        reply(last_mail(address, "invitation"), "accept")

"""`splendor newtournament`: starts a tournament for everyone on a roster, without invitations."""

import time
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Sequence
from dataclasses import fields
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError

from games.clubs.founding import clean_club_name
from games.core import links
from games.core.declined import Declined
from games.management.base import DatabaseCommand, OfflineCommand
from games.management.durations import parse_duration
from games.management.roster_input import describe_roster, parse_person, read_roster_file
from games.management.rules_option import add_rules_option
from games.models import Game, Round, Tournament
from games.play.game_start import MAX_SECONDS_PER_MOVE
from games.roster.rows import Person
from games.tournaments import creation, progress
from games.tournaments.options import Format, Options, check
from games.tournaments.wording import plan_sentences

_LEAGUE_OPTIONS = {"season_count": "--seasons", "division_size": "--division", "promoted": "--promoted"}
_POLL_SECONDS = 0.1


class Command(DatabaseCommand):
    help = "Enter everyone on the roster with no invitation, start the tournament and print its URL."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("name", metavar="NAME", help="of the tournament, and of the club that is founded for it")
        add("file", metavar="FILE", help="CSV with the columns name and email, or any list; - for standard input")
        add("--format", type=str.lower, choices=Format.values, required=True)
        add("--table", type=int, metavar="N", help="seats in a game: 2, 3 or 4 (default: 2)")
        add("--rounds", type=int, metavar="N", dest="round_count", help="1 plays a round robin all at once")
        add_rules_option(parser)
        add("--dry-run", action="store_true", help="show how the roster is read and what would be played")
        add("--organiser", action="append", default=[], metavar="EMAIL", help="plays only if on the roster; repeatable")
        add("--language", choices=dict(settings.LANGUAGES), default="en", help="of new players whose row names none")

        add = parser.add_argument_group("games").add_argument
        add("--clock", type=_duration, metavar="TIME", dest="seconds_per_move", help="for a move (default: 2d)")
        add("--round-length", type=_duration, metavar="TIME", dest="round_seconds", help="(default: 14d a seat)")
        add("--on-timeout", choices=Game.OnTimeout.values, help="(default: stand-in; a ladder always forfeits)")
        add("--skip-weekends", action="store_true", help="stop the clock at weekends")
        add("--no-undo", action="store_false", dest="allows_undo", help="let no move be taken back")
        add("--hints", action="store_true", help="allow hints; the games are then not rated")

        add = parser.add_argument_group("leagues").add_argument
        add("--seasons", type=int, metavar="N", dest="season_count", help="(default: until it is ended)")
        add("--division", type=int, metavar="N", dest="division_size", help="players in each (default: 8)")
        add("--promoted", type=int, metavar="N", help="so many go up, and as many down (default: 2)")

    def execute(self, *args: Any, **options: Any) -> str | None:
        if options.get("dry_run"):
            return OfflineCommand.execute(self, *args, **options)
        return super().execute(*args, **options)

    def handle(self, name: str, file: str, dry_run: bool, language: str, organiser: list[str], **given: Any) -> None:
        try:
            name, options = clean_club_name(name), _options(given)
            organisers = [parse_person(text, "--organiser") for text in organiser]
            people = self._read_people(file, options)
            if dry_run:
                self._report("This was a dry run, so nothing was started.")
                return
            tournament = creation.start_for_operator(name, options, people, language=language, organisers=organisers)
        except Declined as declined:
            raise CommandError(declined.message) from None
        try:
            self._report_own_names(tournament, people)
            _deal_first_round(tournament)
        finally:  # if this is interrupted, a worker deals the rest
            self.print_line(links.tournament(tournament.pk))

    def _read_people(self, file: str, options: Options) -> list[Person]:
        roster = read_roster_file(file)
        self._report(*describe_roster(roster))
        if roster.bad_rows:
            first, more = roster.bad_rows[0].line, len(roster.bad_rows) - 1
            others = f" and {more} more" if more else ""
            raise CommandError(f"nothing was started. Correct or delete the bad row on line {first}{others}")
        if not roster.people:
            raise CommandError("the roster names nobody. Give a line to each person, such as: Ada,ada@example.org")
        creation.check_field(options, len(roster.people))
        self._report(" ".join([f"{len(roster.people)} players.", *plan_sentences(options, len(roster.people))]))
        return roster.people

    def _report_own_names(self, tournament: Tournament, people: Sequence[Person]) -> None:
        own_names = dict(tournament.club.members.values_list("player__email", "player__name"))
        for person in people:
            if person.name and (own := own_names.get(person.address, person.name)) != person.name:
                self._report(f"{person.address} has an account, and plays under its name: {own}")

    def _report(self, *lines: str) -> None:
        for line in lines:
            self.stderr.write(line, style_func=str)  # not in the colour of an error


def _duration(text: str) -> int:
    if (seconds := parse_duration(text.lower(), MAX_SECONDS_PER_MOVE)) is None:
        raise ArgumentTypeError("must be a time such as 90m, 12h, 3d or 2w, of a year at most")
    return seconds


def _options(given: dict[str, Any]) -> Options:
    """Return the chosen options, or raise for one that is out of range or that the format would ignore."""
    chosen = {field.name: given[field.name] for field in fields(Options) if given[field.name] is not None}
    options = Options(**chosen)
    for field, option in _LEAGUE_OPTIONS.items():
        if field in chosen and options.format != Format.LEAGUE:
            raise CommandError(f"{option} needs --format league")
    if options.format == Format.LADDER and given["on_timeout"] not in (None, Game.OnTimeout.FORFEIT):
        raise CommandError("on a ladder a timeout always forfeits, so leave --on-timeout out")
    check(options)
    return options


def _deal_first_round(tournament: Tournament) -> None:
    """Deal it here, or wait for the worker that has taken it, so that its games are listed once the command ends."""
    undealt = Tournament.objects.filter(pk=tournament.pk, state=Tournament.State.RUNNING).exclude(
        rounds__state__in=[Round.State.PLAYING, Round.State.SETTLING, Round.State.ENDED]
    )
    progress.advance(tournament.pk)
    while not tournament.is_ladder and undealt.exists():
        time.sleep(_POLL_SECONDS)
        progress.advance(tournament.pk)

"""Every rule by which a tournament runs itself, in the words that its page states."""

from games.models import Game, Tournament
from games.text import _, format_duration, ngettext
from games.text.rules import clock_rule

from . import ladder, seasons, settling, starting
from .goal_wording import closing_rule, scoring_notes
from .options import Options
from .results import MIN_STAND_IN_MOVES
from .rungs import TIMEOUT_DROP

Format = Tournament.Format


def rule_sections(options: Options) -> list[tuple[str, list[str]]]:
    """Return each heading with its sentences."""
    on_timeout = Game.OnTimeout.FORFEIT if options.format == Format.LADDER else options.on_timeout
    games = [
        clock_rule(options.seconds_per_move, options.skip_weekends, on_timeout),
        _("A move can be taken back as in any game.") if options.allows_undo else _("No move can be taken back."),
        _("Hints are allowed, so the games are not rated.") if options.hints else _("Hints are not allowed."),
    ]
    return [
        (_("The format"), _format(options)),
        (_("Points and ties"), _points(options)),
        (_("The games"), games),
        (_("When time is up"), _end_date(options)),
        (_("Coming and going"), _coming_and_going(options)),
        (_("Forfeits, stand-ins and vacations"), _absence(options)),
    ]


def _format(options: Options) -> list[str]:
    seeds = _("Players are seeded by their rating, and then in the order of the list.")
    if options.format == Format.LADDER:
        return [seeds, *_ladder(options)]
    if options.format == Format.SWISS:
        return [
            seeds,
            _("Each round pairs players with like points. Nobody meets a rival twice while that can be avoided."),
            _("A player left over gets a bye, which counts as a win. Nobody gets a second while that can be avoided."),
        ]
    everyone = _("Everyone meets everyone in their group, and takes each seat, as evenly as can be.")
    if options.format == Format.ROUND_ROBIN:
        return [seeds, everyone, _("A large field plays in groups. Their best play a final, with points from zero.")]
    return [seeds, everyone, *_league(options)]


def _ladder(options: Options) -> list[str]:
    larger = _("The free players nearest to the two fill the table, and play for their rungs too.")
    return [
        _(
            "Challenge one of the {count} players next above you, and the game begins at once. The lowest rung moves "
            "first.",
            count=ladder.REACH,
        ),
        *([larger] if options.table > 2 else []),
        _("You move just above the highest player whom you beat. A shared place changes nothing between you."),
        _("If your time runs out, you lose the game and drop {count} more rungs.", count=TIMEOUT_DROP),
        _(
            "You have one challenge of your own at a time, and cannot be challenged while you are in two games. After "
            "a game, you wait {days} days to challenge the same player.",
            days=ladder.WAIT_TO_CHALLENGE_AGAIN.days,
        ),
    ]


def _league(options: Options) -> list[str]:
    pause = format_duration(seasons.break_seconds(options.round_length))
    if options.season_count:
        length = ngettext("The league has {count} season.", "The league has {count} seasons.", options.season_count)
    else:
        length = _("The league goes on until an organiser ends it.")
    return [
        _("A division has {count} players. The last one takes those who are left over.", count=options.division_size),
        ngettext(
            "After each season, the best {count} of a division goes up, and the last {count} goes down.",
            "After each season, the best {count} of a division go up, and the last {count} go down.",
            options.promoted,
        ),
        _("Places that fall vacant are filled from below, first by those who would have gone down."),
        _("The next season starts by itself after {time}, with all who played this one to its end.", time=pause),
        length,
    ]


def _points(options: Options) -> list[str]:
    points = [
        _("A game gives a point for each rival whom you beat, and half for each who shares your place or your win."),
        *scoring_notes(options.rules),
        *(
            [_("At a smaller table the points are scaled, so a win is always worth {count}.", count=options.table - 1)]
            if options.table > 2
            else []
        ),
    ]
    if options.format == Format.LADDER:
        return [*points, _("On a ladder only the rungs decide the order.")]
    return [
        *points,
        _(
            "Equal points are ranked by the sum of your rivals' points, and then by your average share of the "
            "winner's score."
        ),
        _("Those who are still level share the place. If only one of them can go on, the better seed does."),
    ]


def _end_date(options: Options) -> list[str]:
    time = format_duration(options.round_length)
    return [
        _("A challenge lasts at most {time}.", time=time)
        if options.format == Format.LADDER
        else _("A round lasts at most {time}. The next starts as soon as all its games are over.", time=time),
        closing_rule(options.rules),
        _(
            "Whoever has then kept the game waiting for {days} days longer than the clock allows forfeits it.",
            days=settling.MAX_OVERTIME.days,
        ),
        _("Time in which the site or its mail was down is added to the round."),
        _("An organiser can extend a round, remove a player or correct a result. Members see that in the log."),
    ]


def _coming_and_going(options: Options) -> list[str]:
    late = {
        Format.ROUND_ROBIN: _("Nobody can enter after the start."),
        Format.SWISS: _("Whoever enters late plays from the next round, with no points."),
        Format.LADDER: _("Whoever enters late, or comes back, starts on the lowest rung."),
        Format.LEAGUE: _("Whoever enters late plays from the next season, in the last division."),
    }[Format(options.format)]
    is_final = options.format in (Format.ROUND_ROBIN, Format.SWISS)
    walkovers = _("In the games that were planned for them, the others count as having beaten them.")
    return [
        _(
            "It needs two players to start, and waits up to {days} days for them.",
            days=starting.MAX_WAIT_FOR_PLAYERS.days,
        ),
        late,
        _("Whoever drops out resigns their unfinished games, and cannot win. Their earlier results stand."),
        *([_("Whoever has left cannot come back.")] if is_final else []),
        *([walkovers] if options.format in (Format.ROUND_ROBIN, Format.LEAGUE) else []),
        _("Erasing your account drops you out. Your results stay, under “Former player”."),
    ]


def _absence(options: Options) -> list[str]:
    grace = format_duration(settling.grace_seconds(options.round_length))
    is_ladder = options.format == Format.LADDER
    return [
        _("Whoever resigns or forfeits comes last in that game, and gets no points."),
        _(
            "A stand-in's moves count as yours. But you forfeit if it made most of your moves and at least {count}, or "
            "all of them in a game that was closed.",
            count=MIN_STAND_IN_MOVES,
        ),
        _(
            "A vacation pauses your clock, but not the end date. If it has held up an unfinished game, the end date "
            "moves once, by {time}.",
            time=grace,
        ),
        *([_("On vacation you cannot be challenged. Those below may challenge past you.")] if is_ladder else []),
        _silence(options),
    ]


def _silence(options: Options) -> str:
    if options.format == Format.LADDER:
        return _("Whoever makes no move in two games in a row is taken off the ladder, unless they were on vacation.")
    if options.format == Format.LEAGUE:
        return _(
            "Whoever makes no move in two rounds in a row, or in a whole season, is taken out, unless they were on "
            "vacation."
        )
    return _("Whoever makes no move in two rounds in a row is taken out, unless they were on vacation.")

"""The sentences that describe a tournament's format and plan, for pages and mail."""

from collections import Counter

from games.models import Entrant, Tournament
from games.pairing import swiss
from games.pairing.round_robin import Schedule, in_rounds, round_robin
from games.text import _, digits, direction, format_duration, join_list, ngettext
from games.text.rules import clock_summary, rules_title

from .options import Options
from .planning import groups_of, swiss_round_count
from .starting import MIN_PLAYERS
from .stated_rules import rule_sections

__all__ = ["format_name", "left_label", "plan_sentences", "points_text", "rule_sections", "summary_phrases"]

Format = Tournament.Format


def format_name(format_: str) -> str:
    return {
        Format.ROUND_ROBIN: _("Round robin"),
        Format.SWISS: _("Swiss"),
        Format.LADDER: _("Ladder"),
        Format.LEAGUE: _("League with seasons"),
    }[Format(format_)]


def summary_phrases(options: Options) -> list[str]:
    """Return short phrases for the format, the table, the rules and the clock."""
    return [
        format_name(options.format),
        _("Tables of {count}", count=options.table),
        rules_title(options.rules),
        clock_summary(options.seconds_per_move, options.skip_weekends),
        _("Hints allowed") if options.hints else _("Rated"),
        *([] if options.allows_undo else [_("No undo")]),
    ]


def points_text(points: float) -> str:
    """Spell place points, which come in quarters, as in "2½"."""
    whole, quarters = divmod(round(points * 4), 4)
    if direction() == "rtl":  # a fraction would be drawn on the wrong side of its number
        return digits(whole + quarters / 4 if quarters else whole).replace(".", "\N{ARABIC DECIMAL SEPARATOR}")
    fraction = ("", "¼", "½", "¾")[quarters]
    return (digits(whole) if whole or not fraction else "") + fraction


def left_label(entrant: Entrant) -> str:
    """Return a word for how the entrant left, or "" if they have not."""
    labels = {Entrant.State.WITHDRAWN: _("withdrew"), Entrant.State.REMOVED: _("removed")}
    return (labels | {Entrant.State.ABSENT: _("absent")}).get(Entrant.State(entrant.state), "")


def plan_sentences(options: Options, players: int) -> list[str]:
    """Say what this many players will play: how many games and rounds, and how evenly they meet."""
    if options.format == Format.LADDER:
        return [_("Each player challenges upward when they like. The ladder goes on until an organiser ends it.")]
    if players < MIN_PLAYERS:
        return [_("It cannot start until two players have entered.")]
    if options.format == Format.SWISS:
        return _swiss_plan(options, players)
    groups, advancing = groups_of(options, players)
    sizes = Counter(map(len, groups))
    sentences = [_groups_sentence(options, sizes)] if len(groups) > 1 else []
    schedules = {size: round_robin(size, options.table) for size in sizes}
    for size, schedule in schedules.items():
        sentences += _schedule_sentences(size, schedule, options.table)
    sentences.append(
        _rounds_sentence(options, max(len(in_rounds(each, options.round_count)) for each in schedules.values()))
    )
    if advancing:
        sentences.append(
            ngettext(
                "The best {count} of each group goes on, and they play as follows.",
                "The best {count} of each group go on, and they play as follows.",
                advancing,
            )
        )
        sentences += plan_sentences(options, advancing * len(groups))
    return sentences


def _swiss_plan(options: Options, players: int) -> list[str]:
    rounds = swiss_round_count(options, players)
    sentences = [_("In each round, players with like points meet."), _rounds_sentence(options, rounds)]
    if rounds > swiss.max_rounds(players, options.table):
        sentences.append(_("With {count} players that is so many rounds that some must meet twice.", count=players))
    return sentences


def _groups_sentence(options: Options, sizes: Counter[int]) -> str:
    values = {"count": sizes.total(), "sizes": join_list(sorted(sizes), either=True)}
    if options.format == Format.LEAGUE:
        return _("There are {count} divisions of {sizes} players.", **values)
    return _("There are {count} groups of {sizes} players.", **values)


def _schedule_sentences(players: int, schedule: Schedule, table: int) -> list[str]:
    each = ngettext(
        "Among {players} players, each plays {count} game.",
        "Among {players} players, each plays {count} games.",
        schedule.games_each,
        players=players,
    )
    if schedule.fewest_meetings != schedule.most_meetings:
        meetings = _(
            "No even plan is short enough, so each meets every rival from {least} to {most} times.",
            least=schedule.fewest_meetings,
            most=schedule.most_meetings,
        )
    elif schedule.most_meetings == 1:
        meetings = _("Each meets every rival once.")
    else:
        meetings = _("Each meets every rival {count} times.", count=schedule.most_meetings)
    short = [_("Some tables have fewer than {count} players.", count=table)]
    return [each, meetings, *(short if schedule.short_tables or players < table else [])]


def _rounds_sentence(options: Options, rounds: int) -> str:
    time = format_duration(options.round_length)
    if rounds == 1:
        return _("All games are played at once, in at most {time}.", time=time)
    return _("There are {count} rounds of at most {time} each.", count=rounds, time=time)

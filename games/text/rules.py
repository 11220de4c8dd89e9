"""The guide sheet: the rules of one game, and its commands."""

from typing import NamedTuple

from games.engine import RuleSet
from games.engine.state import GOLD_IN_BANK, PILE_SIZES, ROUND_LIMIT, TOKEN_LIMIT, WINNING_POINTS

from .commands import move_command
from .language import _
from .times import format_duration


class RuleSection(NamedTuple):
    key: str  # names its picture
    title: str
    text: str
    examples: list[str]


def rules_name(rules: RuleSet) -> str:
    return {"house": _("house rules"), "classic": _("classic rules"), "custom": _("custom rules")}[rules.name]


def rule_sections(rules: RuleSet, players: int) -> list[RuleSection]:
    goal = _(
        "Collect tokens, spend them on cards, and reach {points} points. The bank starts with {pile} tokens of each "
        "colour and {gold} gold. On your turn, take, buy or reserve.",
        points=WINNING_POINTS,
        pile=PILE_SIZES[players],
        gold=GOLD_IN_BANK,
    )
    take = _(
        "Three of different colours, or two of one colour from a pile of at least four. Fewer only if the bank has "
        "no more colours, or if you end with {most} tokens.",
        most=TOKEN_LIMIT,
    )
    buy = _(
        "A card on the table or one that you reserved, by its number. Each card you own takes one token of its "
        "colour off every later price. Gold stands for any colour."
    )
    limit = _(
        "End your turn with at most {most} tokens, gold included: name what you give back. Pass only if you have no "
        "other move.",
        most=TOKEN_LIMIT,
    )
    return [
        RuleSection("goal", _("The goal"), goal, []),
        RuleSection(
            "take", _("Take tokens"), take, [move_command("take white blue green"), move_command("take red red")]
        ),
        RuleSection("buy", _("Buy a card"), buy, [move_command("buy 17"), move_command("buy 17 pay red red gold")]),
        RuleSection(
            "reserve",
            _("Reserve a card"),
            _reserving(rules),
            [move_command("reserve 57"), move_command("reserve deck 2")],
        ),
        RuleSection("limit", _("Ten tokens"), limit, [move_command("take red red return white")]),
        RuleSection("nobles", _("Nobles"), _nobles(rules, players), _noble_examples(rules)),
        RuleSection("end", _("The end"), _ending(rules), []),
    ]


def clock_rule(seconds: int | None, skip_weekends: bool, on_timeout: str) -> str:
    if seconds is None:
        return _("This game has no clock.")
    time = format_duration(seconds)
    allowed = (
        _("You have {time} for each move, not counting weekends.", time=time)
        if skip_weekends
        else _("You have {time} for each move.", time=time)
    )
    return f"{allowed} {timeout_rule(on_timeout)}"


def timeout_rule(on_timeout: str) -> str:
    return {
        "stand-in": _("After that, a stand-in moves for you."),
        "forfeit": _("After that, you forfeit the game."),
        "nothing": _("After that, the table simply waits."),
    }[on_timeout]


def _reserving(rules: RuleSet) -> str:
    sentences = [_("Keep a card from the table, or a secret one from a deck, and get one gold if the bank has any.")]
    if rules.reserve_limit is None:
        sentences.append(_("You may hold any number of reserved cards."))
    else:
        sentences.append(_("You may hold at most {most} reserved cards.", most=rules.reserve_limit))
    if rules.gold_limit is not None:
        sentences.append(_("With {most} gold in hand you may still reserve, but get no more.", most=rules.gold_limit))
    return " ".join(sentences)


def _nobles(rules: RuleSet, players: int) -> str:
    visit = _(
        "{count} are dealt. When your bought cards meet a noble's demand, it comes at the end of your turn, with 3 "
        "points.",
        count=rules.nobles_for(players),
    )
    if rules.nobles_come_together:
        return " ".join([visit, _("If several are due, all come.")])
    return " ".join([visit, _("If several are due, one comes each turn, and you choose.")])


def _noble_examples(rules: RuleSet) -> list[str]:
    return [] if rules.nobles_come_together else [move_command("buy 17 noble 7")]


def _ending(rules: RuleSet) -> str:
    end = _("Once someone has {points} points, the round is played out. Most points wins.", points=WINNING_POINTS)
    tie = _("A tie is a shared win.") if rules.ties_are_shared else _("A tie goes to the fewest cards bought.")
    return " ".join([end, tie, _("The game also ends if all pass in a row, or after {most} rounds.", most=ROUND_LIMIT)])

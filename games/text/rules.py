"""Words a game's rules and clock: in full for the guide sheet, and in brief for invitations and the lobby.

A new field of `RuleSet` needs a sentence in both `rule_sections` and `rules_summary`.
"""

from games.engine import RuleSet
from games.engine.state import ROUND_LIMIT, TOKEN_LIMIT

from .commands import command_word, move_command
from .language import _, ngettext
from .modules import RuleSection, words_for
from .times import format_duration


def rules_name(rules: RuleSet) -> str:
    """Return the name of the rule set, for use inside a sentence."""
    names = {"house": _("house rules"), "classic": _("classic rules"), "custom": _("custom rules")}
    return _with_module(names[rules.with_module(None).name], rules)


def rules_title(rules: RuleSet) -> str:
    """Return the name of the rule set, capitalised to stand alone."""
    titles = {"house": _("House rules"), "classic": _("Classic rules"), "custom": _("Custom rules")}
    return _with_module(titles[rules.with_module(None).name], rules)


def _with_module(name: str, rules: RuleSet) -> str:
    return _("{rules} with {module}", rules=name, module=words_for(rules).title()) if rules.module else name


def rule_sections(rules: RuleSet, players: int) -> list[RuleSection]:
    """Return the guide sheet's sections for these rules and this number of players."""
    module = words_for(rules)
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
    words = _(
        "Write your move as you would say it. If it is unclear, you are asked, and “{yes}” or the number of a choice "
        "is answer enough.",
        yes=command_word("yes"),
    )
    nobles = RuleSection("nobles", _("Nobles"), _nobles_text(rules, players), _noble_examples(rules))
    return [
        RuleSection("goal", _("The goal"), module.goal(players), []),
        RuleSection(
            "take", _("Take tokens"), take, [move_command("take white blue green"), move_command("take red red")]
        ),
        RuleSection("buy", _("Buy a card"), buy, [move_command("buy 17"), move_command("buy 17 pay red red gold")]),
        RuleSection(
            "reserve",
            _("Reserve a card"),
            _reserve_text(rules),
            [move_command("reserve 57"), move_command("reserve deck 2")],
        ),
        RuleSection("limit", _("Ten tokens"), limit, [move_command("take red red return white")]),
        *([nobles] if rules.nobles_for(players) else []),
        *module.rule_sections(),
        RuleSection("end", _("The end"), _end_text(rules), []),
        RuleSection("words", _("Own words"), words, [_("I'll take two rubies")]),
    ]


def rules_summary(rules: RuleSet, players: int) -> list[str]:
    """Return a short sentence for each rule that can vary, for an invitation or the lobby."""
    sentences = [words_for(rules).summary()] if rules.module else []
    if nobles := rules.nobles_for(players):
        sentences.append(ngettext("{count} noble is dealt.", "{count} nobles are dealt.", nobles))
        together = _("Nobles that are due together all come at once.")
        sentences.append(together if rules.nobles_come_together else _("One noble comes a turn."))
    if (limit := rules.reserve_limit) is None:
        sentences.append(_no_reserve_limit())
    else:
        sentences.append(ngettext("You may hold {count} reserved card.", "You may hold {count} reserved cards.", limit))
    if rules.gold_limit is not None:
        sentences.append(_("You may hold at most {most} gold.", most=rules.gold_limit))
    return [*sentences, _tie_rule(rules)]


def clock_rule(seconds: int | None, skip_weekends: bool, on_timeout: str) -> str:
    """Say how long a player has for each move, and what happens after that."""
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
    """Say what happens when time runs out, in a sentence that follows the time limit or deadline."""
    return {
        "stand-in": _("After that, a stand-in moves for you."),
        "forfeit": _("After that, you forfeit the game."),
        "nothing": _("After that, the table simply waits."),
    }[on_timeout]


def clock_summary(seconds: int | None, skip_weekends: bool) -> str:
    """Return the time allowed for a move as a short phrase, for an invitation or the lobby."""
    if seconds is None:
        return _("No clock")
    if skip_weekends:
        return _("{time} a move, weekends not counted", time=format_duration(seconds))
    return _("{time} a move", time=format_duration(seconds))


def timeout_summary(on_timeout: str) -> str:
    """Say what happens when time runs out, in a sentence that stands alone."""
    return {
        "stand-in": _("When time runs out, a stand-in plays one move."),
        "forfeit": _("Whoever runs out of time forfeits."),
        "nothing": _("When time runs out, nothing happens."),
    }[on_timeout]


def _reserve_text(rules: RuleSet) -> str:
    sentences = [_("Keep a card from the table, or a secret one from a deck, and get one gold if the bank has any.")]
    if rules.reserve_limit is None:
        sentences.append(_no_reserve_limit())
    else:
        sentences.append(_("You may hold at most {most} reserved cards.", most=rules.reserve_limit))
    if rules.gold_limit is not None:
        sentences.append(_("With {most} gold in hand you may still reserve, but get no more.", most=rules.gold_limit))
    return " ".join(sentences)


def _nobles_text(rules: RuleSet, players: int) -> str:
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


def _end_text(rules: RuleSet) -> str:
    stalemate = _("The game also ends if all pass in a row, or after {most} rounds.", most=ROUND_LIMIT)
    return " ".join([words_for(rules).ending(), _tie_rule(rules), stalemate])


def _no_reserve_limit() -> str:
    return _("You may hold any number of reserved cards.")


def _tie_rule(rules: RuleSet) -> str:
    return _("A tie is a shared win.") if rules.ties_are_shared else _("A tie goes to the fewest cards bought.")

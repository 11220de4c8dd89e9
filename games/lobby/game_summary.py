"""What was chosen with a game, in words."""

from games.models import Game
from games.text import _, format_duration, ngettext


def rules_name(game: Game) -> str:
    return {"house": _("House rules"), "classic": _("Classic rules"), "custom": _("Custom rules")}[game.rule_set.name]


def pace(game: Game) -> str:
    if game.seconds_per_move is None:
        return _("No clock")
    if game.skip_weekends:
        return _("{time} a move, weekends not counted", time=format_duration(game.seconds_per_move))
    return _("{time} a move", time=format_duration(game.seconds_per_move))


def summary_phrases(game: Game) -> list[str]:
    """Short phrases, enough to choose a game by."""
    stakes = _("Rated") if game.rated else _("Hints allowed") if game.hints else _("Unrated")
    return [ngettext("{count} player", "{count} players", game.size), rules_name(game), pace(game), stakes]


def detail_sentences(game: Game) -> list[str]:
    """The other choices, as whole sentences."""
    rules = game.rule_set
    on_timeout = {
        Game.OnTimeout.STAND_IN.value: _("When time runs out, a stand-in plays one move."),
        Game.OnTimeout.FORFEIT.value: _("Whoever runs out of time forfeits."),
        Game.OnTimeout.NOTHING.value: _("When time runs out, nothing happens."),
    }
    return [
        ngettext("{count} noble is dealt.", "{count} nobles are dealt.", rules.nobles_for(game.size)),
        _("Nobles that are due together all come at once.")
        if rules.nobles_come_together
        else _("One noble comes a turn."),
        ngettext("You may hold {count} reserved card.", "You may hold {count} reserved cards.", rules.reserve_limit)
        if rules.reserve_limit
        else _("You may hold any number of reserved cards."),
        *([_("You may hold at most {most} gold.", most=rules.gold_limit)] if rules.gold_limit else []),
        _("A tie is a shared win.") if rules.ties_are_shared else _("A tie goes to the fewest cards bought."),
        *([on_timeout[game.on_timeout]] if game.seconds_per_move else []),
        _("The game is listed in the lobby, where anyone can watch it.")
        if game.public
        else _("The game is unlisted: only those with its link can find it."),
    ]

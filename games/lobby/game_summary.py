"""Describes a game's options for invitations and the lobby. `games.text.rules` words its rules and clock."""

from games.models import Game
from games.text import _, ngettext
from games.text.rules import clock_summary, rules_summary, rules_title, timeout_summary


def summary_phrases(game: Game) -> list[str]:
    """Return short phrases for the number of players, the rules, the clock, and whether the game is rated."""
    return [
        ngettext("{count} player", "{count} players", game.size),
        rules_title(game.rule_set),
        clock_summary(game.seconds_per_move, game.skip_weekends),
        _("Rated") if game.rated else _("Hints allowed") if game.hints else _("Unrated"),
    ]


def detail_sentences(game: Game) -> list[str]:
    """Return a sentence for each rule that can vary, for what a timeout does, and for who can find the game."""
    sentences = rules_summary(game.rule_set, game.size)
    if game.seconds_per_move:
        sentences.append(timeout_summary(game.on_timeout))
    if game.public:
        sentences.append(_("The game is listed in the lobby, where anyone can watch it."))
    else:
        sentences.append(_("The game is unlisted: only those with its link can find it."))
    return sentences

"""Words how a tournament ranks a game whose goal is a city, where the winner can have fewer points than a loser."""

from games.engine import RuleSet
from games.engine.modules import module_of
from games.text import _


def _plays_for_points(rules: RuleSet) -> bool:
    return module_of(rules).goal_points is not None


def closing_rule(rules: RuleSet) -> str:
    """State how a game is ranked that is unfinished at its end date."""
    if _plays_for_points(rules):
        return _(
            "An unfinished game is then closed and ranked by score, and then by who has bought more cards. What counts "
            "is the last moment at which all had had as many turns, unless someone has reached 15."
        )
    return _(
        "An unfinished game is then closed. Whoever meets a city comes first; then score decides, and then who has "
        "bought more cards. If nobody meets one, what counts is the last moment at which all had had as many turns."
    )


def city_comes_first(rules: RuleSet) -> list[str]:
    """Return the sentence, if any, that must follow one which says that a game is ranked by score."""
    return [] if _plays_for_points(rules) else [_("But whoever meets a city comes before all who do not.")]


def scoring_notes(rules: RuleSet) -> list[str]:
    if _plays_for_points(rules):
        return []
    return [_("In a game, whoever meets a city beats all who do not, even with a lower score.")]

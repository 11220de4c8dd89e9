"""The rating formula (OpenSkill's Plackett-Luce model): how one result changes its players' ratings, in memory."""

from collections.abc import Sequence

from games.models import Game, Rating, RatingChange

# The parameters are explicit, so that a new default in the library changes no rating.
_MU, _SIGMA, _BETA, _TAU = 25.0, 25 / 3, 25 / 6, 25 / 300
INITIAL_VALUE = 1000
_SCALE = 40  # rating points for each unit of OpenSkill's ordinal


def initial_rating(player_id: int) -> Rating:
    return Rating(player_id=player_id, mu=_MU, sigma=_SIGMA, value=INITIAL_VALUE)


def apply_result(game: Game, ratings: Sequence[Rating], places: Sequence[int]) -> list[RatingChange]:
    """Update `ratings` in place and return the changes, saving nothing. `ratings` and `places` are in seat order."""
    from openskill.models import PlackettLuce  # imported late, since it takes a megabyte and only rated games need it

    assert game.ended_at
    model = PlackettLuce(mu=_MU, sigma=_SIGMA, beta=_BETA, tau=_TAU)
    rated = model.rate([[model.rating(each.mu, each.sigma)] for each in ratings], ranks=list(map(float, places)))
    changes = []
    for rating, [skill], place in zip(ratings, rated, places, strict=True):
        before = rating.value
        rating.mu, rating.sigma, rating.at = skill.mu, skill.sigma, game.ended_at
        rating.value = INITIAL_VALUE + round(_SCALE * skill.ordinal())
        rating.games += 1
        rating.wins += place == 1
        changes.append(
            RatingChange(player_id=rating.player_id, game_id=game.pk, before=before, after=rating.value, at=rating.at)
        )
    return changes

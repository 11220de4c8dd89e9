"""Adds the standings to a tournament's mail, and words the reader's place and how the tournament ended."""

from itertools import pairwise

from games.commands.standings import tables
from games.models import Tournament
from games.text import _, command_word, join_list, ngettext
from games.tournaments import entries
from games.tournaments.finishing import has_too_few
from games.tournaments.standings import DOWN, UP, Standing, standings, winners
from games.tournaments.wording import points_text

from .content import MailContent
from .member_context import Follower

_MAX_WINNERS_NAMED = 5


def add_standings(content: MailContent, follower: Follower, after: int | None = None) -> None:
    """Show the standings as they are, or as they were when so many rounds had ended."""
    tournament, rows = follower.loaded.tournament, standings(follower.loaded, after)
    content.standings = tables(follower.loaded, follower.member.pk, after)
    if any(row.move and row.games for row in rows):
        content.legend.append(
            _("↑ marks the places that go up a division, and ↓ those that go down.")
            if tournament.format == Tournament.Format.LEAGUE
            else _("↑ marks the places that go on to the next stage.")
        )
    neighbours = (pair for table in content.standings for pair in pairwise(table.rows))
    if not tournament.is_ladder and any(a.points == b.points and a.place != b.place for a, b in neighbours):
        content.legend.append(_("Equal points are ranked by rivals' points, and then by share of the winner's score."))


def own_row(follower: Follower, after: int | None = None) -> Standing | None:
    """Return the reader's row, unless they have none or have left."""
    own = follower.entrant.pk if follower.entrant else 0
    return next((row for row in standings(follower.loaded, after) if row.entrant == own and not row.has_left), None)


def place_sentence(follower: Follower, after: int | None = None) -> str:
    loaded, row = follower.loaded, own_row(follower, after)
    if row is None:
        return ""
    if loaded.tournament.is_ladder:
        return _("Your rung: {place} of {size}.", place=row.place, size=len(standings(loaded, after)))
    values = {"place": row.group_place, "points": points_text(row.points)}
    if group := loaded.group_name(row.stage, row.group):
        return _("{group}: you have place {place}. Points: {points}.", group=group, **values)
    return _("Your place: {place} of {size}. Points: {points}.", size=len(standings(loaded, after)), **values)


def final_mail(follower: Follower, opening: list[str]) -> MailContent:
    """Return the last mail of a tournament: its winner, its table and, in a league, the next season."""
    loaded, won = follower.loaded, winners(follower.loaded)
    if follower.entrant and follower.entrant.pk in won:
        headline = _("You won!") if len(won) == 1 else _("You share the win!")
    elif loaded.tournament.format == Tournament.Format.LEAGUE:
        headline = _("The season is over")
    else:
        headline = _("The tournament is over")
    content = follower.mail(headline, [*opening, place_sentence(follower)])
    content.place = winner_sentence(follower)
    add_standings(content, follower)
    if next_season := Tournament.objects.filter(previous=loaded.tournament).first():
        _add_next_season(content, follower, next_season)
    elif loaded.tournament.format == Tournament.Format.LEAGUE:
        content.paragraphs.append(_("That was the league's last season."))
    return content


def winner_sentence(follower: Follower) -> str:
    loaded, won = follower.loaded, winners(follower.loaded)
    if not won:
        return _("Nobody has won.")
    if len(won) == 1:
        return _("The winner is {name}.", name=loaded.names[won[0]])
    if len(won) > _MAX_WINNERS_NAMED:
        return ngettext("{count} player shares the win.", "{count} players share the win.", len(won))
    return _("{names} share the win.", names=join_list(loaded.names[each] for each in won))


def _add_next_season(content: MailContent, follower: Follower, season: Tournament) -> None:
    if season.ending:
        content.paragraphs.append(_("The league has been ended since."))
        return
    entrant, row = entries.latest_entrant(follower.member, season), own_row(follower)
    is_in = entries.has_entered(entrant)
    if is_in and row and row.move == UP:
        content.paragraphs.append(_("You go up to division {number}.", number=row.group))
    elif is_in and row and row.move == DOWN:
        content.paragraphs.append(
            _("You go down to division {number}, unless a place falls vacant above it.", number=row.group + 2)
        )
    if season.state != Tournament.State.OPEN:
        content.paragraphs.append(_("Season {number} has begun.", number=season.season))
        return
    starts = _("Season {number} starts on {when}.", number=season.season, when=follower.when(season.starts_at))
    if has_too_few(season):
        starts = _("Season {number} cannot start until two players have entered.", number=season.season)
    if is_in:
        stay = _("You are in it. If you would rather not play, reply “{leave}”.", leave=command_word("leave"))
        content.paragraphs.append(f"{starts} {stay}")
    else:
        content.paragraphs.append(starts)
        content.offers = [] if entries.entry_refusal(season, entrant) else [command_word("enter")]

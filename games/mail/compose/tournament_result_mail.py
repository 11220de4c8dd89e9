"""Composes the result of a tournament's game, by the places that count in the tournament."""

from games.clubs.members import membership
from games.core import links
from games.models import Pairing
from games.notices.channel import NoticeContext
from games.notices.game_title import game_title
from games.text import _, command_word
from games.tournaments.game_wording import counted, outcome_sentences
from games.tournaments.loaded import title_of
from games.tournaments.wording import points_text

from .content import MailContent, Score
from .turning_point import turning_point


def tournament_result(context: NoticeContext, pairing: Pairing) -> MailContent:
    loaded, seat = context.game_and_seat
    title, tournament, results = game_title(loaded, seat), pairing.round.tournament, counted(pairing, loaded)
    own = results[seat.number]
    has_won = own.counts and own.place == 1 and any(each.place > 1 for each in results)
    scores = [
        Score(result.place, name, result.score, each is seat, hand.out)
        for each, name, hand, result in zip(loaded.seats, loaded.names, loaded.state.hands, results, strict=True)
    ]
    content = MailContent(
        subject=_("You won: {game}", game=title) if has_won else _("Game over: {game}", game=title),
        headline=_("You won!") if has_won else _("The game is over"),
        place=_("Your place: {place} of {size}.", place=own.place, size=len(scores)),
        scores=sorted(scores, key=lambda score: (score.place or 0, -score.points)),
        paragraphs=outcome_sentences(loaded, pairing),
        button=(_("See where the game was won"), links.seat(seat, "review/")),
        extra_links=[(_("Replay the game"), links.in_language(links.game(loaded.game.pk)))],
        shows_table=True,
    )
    if not tournament.is_ladder:
        content.paragraphs.append(
            _(
                "Your points for this game, in round {number} of “{title}”: {points}.",
                number=pairing.round.number,
                title=title_of(tournament),
                points=points_text(own.points),
            )
        )
    content.paragraphs += turning_point(loaded, seat)
    member = membership(tournament.club_id, context.player)
    if member and member.active:
        content.offers = [command_word("standings")]
        # The member's own link would let a mail of one game reach beyond it.
        content.extra_links.append((_("See the tournament"), links.in_language(links.tournament(tournament.pk))))
    return content

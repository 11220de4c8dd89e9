"""Composes the answer to a member's mail: the stored sentences, and the standings or games as they are now."""

from games.commands.command_table import member_help_lines
from games.core import links
from games.core.loaded_game import load_game
from games.models import Game, Member, Round, Tournament
from games.notices import club_kinds
from games.notices.channel import NoticeContext
from games.text import _, join_list, ngettext

from .club_mails import start_sentence
from .content import ListedGame, MailContent, content_for
from .ladder_mails import add_challenges
from .listed_games import is_playing, listed_game
from .member_context import Follower, club_mail, following, member_of, rules_link
from .shown_standings import add_standings, place_sentence, winner_sentence

_MAX_ENTRANTS_NAMED = 24


@content_for.register
def member_answer(notice: club_kinds.MemberAnswer, context: NoticeContext) -> MailContent | None:
    member = member_of(notice, context)
    if member is None:
        return None
    headline, sentences = _headline(notice), list(notice.sentences)
    follower = following(context, member, notice.tournament) if notice.tournament and member.active else None
    content = follower.mail(headline, sentences) if follower else _about_the_club(member, headline, sentences)
    content.offers = notice.offers
    if "standings" in notice.shows and follower:
        _add_state(content, follower, is_all=not (notice.sentences or notice.offers))
    if "games" in notice.shows and member.active:
        content.games = _running_games(context, member, notice.tournament)
        if not content.games:
            content.paragraphs.append(_("You have no game to play here now."))
    if "guide" in notice.shows:
        content.commands = member_help_lines()
        content.extra_links = [rules_link(follower)]
    return content


def _headline(notice: club_kinds.MemberAnswer) -> str:
    if notice.headline or notice.refused:
        return notice.headline or _("That did not work")
    shown = {"standings": _("Places and points"), "games": _("Your games"), "guide": _("How to take part")}
    return shown[notice.shows[0]] if notice.shows else _("Done")


def _about_the_club(member: Member, headline: str, sentences: list[str]) -> MailContent:
    if member.active:
        return club_mail(member, headline, sentences)
    # As in an invitation, the subject holds nothing that an organiser typed.
    content = MailContent(_("{headline}: {game}", headline=headline, game=_("Splendor")), headline, sentences)
    if member.state == Member.State.INVITED:
        content.button = (_("See the invitation"), links.member(member))
    return content


def _add_state(content: MailContent, follower: Follower, is_all: bool) -> None:
    """Add the standings, or who has entered. `is_all` says that the answer has nothing else to tell or to offer."""
    tournament = follower.loaded.tournament
    if tournament.started_at is None:
        content.paragraphs += [_("It was called off.")] if tournament.ended_at else _entries(follower)
        return
    add_standings(content, follower)
    if not is_all:
        return
    content.place = place_sentence(follower)
    if tournament.ended_at:
        content.paragraphs.append(winner_sentence(follower))
    elif tournament.is_ladder and follower.playing and not tournament.ending:
        add_challenges(content, follower)
    elif not tournament.is_ladder:
        under_way = (each for each in follower.loaded.rounds if each.state == Round.State.PLAYING)
        content.paragraphs += [
            _("Round {number} is being played, until {when}.", number=each.number, when=follower.when(each.ends_at))
            for each in under_way
            if each.ends_at
        ]


def _entries(follower: Follower) -> list[str]:
    loaded = follower.loaded
    names = [loaded.names[entrant.pk] for entrant in loaded.entrants.values() if entrant.playing]
    if not names:
        entered = _("Nobody has entered yet.")
    elif len(names) > _MAX_ENTRANTS_NAMED:
        entered = ngettext("{count} player has entered.", "{count} players have entered.", len(names))
    else:
        entered = _("Entered so far: {names}.", names=join_list(names))
    return [start_sentence(loaded.tournament, follower.context), entered]


def _running_games(context: NoticeContext, member: Member, tournament_id: str) -> list[ListedGame]:
    """Return the member's games in one tournament, or else in the whole club. Those that wait for them come first."""
    tournaments = Tournament.objects.filter(club=member.club_id, **({"pk": tournament_id} if tournament_id else {}))
    seats = context.player.seats.filter(
        game__status=Game.Status.RUNNING, game__pairing__round__tournament__in=tournaments
    )
    games = [(loaded := load_game(seat.game_id), loaded.seat(seat.pk)) for seat in seats.order_by("pk")]
    games.sort(key=lambda game: game[0].mover is not game[1])
    return [listed_game(*game, with_seal=False) for game in games if is_playing(*game)]

"""Composes the mail that starts a round or a ladder's challenge, in place of its games' start mails."""

from games.commands.command_table import member_help_lines
from games.core.loaded_game import LoadedGame, load_game
from games.engine import RuleSet
from games.models import Game, Pairing, Round, Seat
from games.notices import club_kinds
from games.notices.channel import NoticeContext
from games.text import _, command_word, ngettext, separator
from games.tournaments.absence import has_last_chance
from games.tournaments.goal_wording import city_comes_first

from .content import MailContent, Note, content_for
from .guide_and_seal import guide_of
from .listed_games import is_playing, listed_game
from .member_context import Follower, follower_of, rules_link


@content_for.register
def round_start(notice: club_kinds.RoundStart, context: NoticeContext) -> MailContent | None:
    follower = follower_of(notice, context)
    if follower is None or follower.entrant is None or not follower.playing:
        return None
    loaded, own = follower.loaded, follower.entrant.pk
    round_ = loaded.round(notice.round)
    pairings = [pairing for pairing in loaded.pairings_in(round_) if own in pairing.entrants]
    games = [_game_and_seat(pairing, own) for pairing in pairings if pairing.game_id]
    if round_.ended_at or loaded.tournament.ending or (games and not any(is_playing(*game) for game in games)):
        return None
    content = follower.mail(_headline(follower, round_, pairings), _opening(follower, round_, pairings))
    if pairings and (group := loaded.group_name(round_.stage, pairings[0].group)):
        content.subtitle += f" {separator()} {group}"
    content.offers = [command_word("standings")]
    if games:
        content.games = [listed_game(*game, with_seal=True) for game in games]
        if has_last_chance(loaded, follower.entrant):
            content.paragraphs.insert(0, _("You made no move last time. If you make none now, you are taken out."))
        game, seat = games[0]
        content.notes = _notes(follower, round_, game.game.rule_set)
        guide = guide_of(game.game, seat)
        if _needs_guide(follower, round_, game.game.rule_set):
            content.guide = guide._replace(commands=member_help_lines())
        else:
            content.extra_links = [(_("Guide sheet: {rules}", rules=guide.name), guide.link)]
    else:
        content.extra_links = [rules_link(follower)]
    return content


def _game_and_seat(pairing: Pairing, entrant_id: int) -> tuple[LoadedGame, Seat]:
    assert pairing.game_id
    loaded = load_game(pairing.game_id)
    return loaded, loaded.seats[pairing.seated.index(entrant_id)]


def _headline(follower: Follower, round_: Round, pairings: list[Pairing]) -> str:
    if round_.challenger_id:
        is_own = follower.entrant is not None and follower.entrant.pk == round_.challenger_id
        if is_own:
            return _("Your challenge has begun")
        return _("You are challenged") if len(pairings[0].entrants) == 2 else _("A ladder game has begun")
    if (count := follower.loaded.round_count) == 1:
        return _("The games have begun")
    if count:
        return _("Round {number} of {count} has begun", number=round_.number, count=count)
    return _("Round {number} has begun", number=round_.number)


def _opening(follower: Follower, round_: Round, pairings: list[Pairing]) -> list[str]:
    assert follower.entrant and round_.ends_at
    when, games = follower.when(round_.ends_at), sum(pairing.game_id is not None for pairing in pairings)
    if round_.challenger_id:
        name, is_own = follower.loaded.names[round_.challenger_id], round_.challenger_id == follower.entrant.pk
        return [
            *([] if is_own else [_("{name} has made a challenge, and you play for your rung.", name=name)]),
            _("The game must be over by {when}.", when=when),
            _how_turns_come(follower),
        ]
    unplayed = [pairing for pairing in pairings if pairing.game_id is None]
    walkovers = sum(len(pairing.entrants) > 1 for pairing in unplayed)
    sentences = []
    if games:
        sentences.append(
            ngettext(
                "You have {count} game, to be played by {when}.",
                "You have {count} games, to be played by {when}.",
                games,
                when=when,
            )
        )
    if len(unplayed) > walkovers:
        sentences.append(_("You have a bye, which counts as a win."))
    if walkovers:
        sentences.append(
            ngettext(
                "You win {count} game without play, as no rival is left in it.",
                "You win {count} games without play, as no rival is left in them.",
                walkovers,
            )
        )
    if games:
        return [*sentences, _how_turns_come(follower)]
    return [*sentences, _("You have no game to play in this round. It ends by {when}.", when=when)]


def _how_turns_come(follower: Follower) -> str:
    player = follower.context.player
    if player.digest_at:
        return _("Your daily digest tells you when it is your turn. To move, reply to that, not to this mail.")
    if player.push_first and player.has_push:
        return _("You get a notification when it is your turn. A reply to this mail makes no move.")
    return _("You get a mail when it is your turn. To move, reply to that one, not to this.")


def _notes(follower: Follower, round_: Round, rules: RuleSet) -> list[Note]:
    assert round_.ends_at
    settling = [
        _(
            "A game that is unfinished on {when} is closed and ranked by score, as it stood when all had had as many "
            "turns.",
            when=follower.when(round_.ends_at),
        ),
        *city_comes_first(rules),
        _("A vacation pauses your clock, but can put that date off only once."),
    ]
    seals = _("The long code under a game is its seal. Its last mail opens that, to show that no card was changed.")
    return [Note(_("When time is up"), settling), Note(_("The seal of the deal"), [seals])]


def _needs_guide(follower: Follower, round_: Round, rules: RuleSet) -> bool:
    """Tell whether this is the player's first game here, or their first with a module that was chosen since."""
    assert follower.entrant
    pairings = (each for each in follower.loaded.pairings if each.game_id and each.round.number < round_.number)
    earlier = [pairing.game_id for pairing in pairings if follower.entrant.pk in pairing.seated]
    if earlier and rules.module:
        return not Game.objects.filter(pk__in=earlier, rules__module=rules.module).exists()
    return not earlier

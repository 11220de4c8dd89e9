"""Offers and accepts a rematch: a new game with the same players and options, in which the next seat moves first."""

from games.core.declined import Declined
from games.core.loaded_game import LoadedGame
from games.core.locks import lock_game
from games.models import Game, Invitation, Pairing, Seat
from games.notices import kinds, outbox
from games.play.game_start import create_game
from games.text import _

from . import hosting, joining, open_game
from .invitations import invite_player


def ask_rematch(seat: Seat, by_link: bool = False) -> str:
    """Offer a rematch of this seat's game, or accept the one on offer. Returns the receipt. Raises Declined."""
    with lock_game(seat.game_id) as old:
        if old.game.status != Game.Status.FINISHED:
            raise Declined(_("A rematch can be asked for once the game is over."), code="not_over")
        before = seat_in_rematch(seat)
        receipt = _offer_or_accept(old, old.seat(seat.pk))
        if by_link and not (before and before.accepted):
            Seat.objects.filter(game=old.game.rematch_id, player=seat.player_id).update(accepted_by_link=True)
    return receipt


def _offer_or_accept(old: LoadedGame, seat: Seat) -> str:
    if old.game.rematch_id:
        with lock_game(old.game.rematch_id) as new:
            if new.game.status != Game.Status.CANCELLED:
                return _join_rematch(new, seat)
    if _create_rematch(old, seat).game.started_at:
        return _("The rematch has begun.")
    return _("You have asked for a rematch. It starts when the others have accepted.")


def seat_in_rematch(seat: Seat) -> Seat | None:
    """Return the same player's seat in this game's rematch, if one is on offer or has begun."""
    seats = Seat.objects.filter(game__rematch_of=seat.game_id, player=seat.player_id, player__isnull=False)
    return seats.exclude(game__status=Game.Status.CANCELLED).select_related("player", "game").first()


def _join_rematch(new: LoadedGame, old_seat: Seat) -> str:
    assert old_seat.player is not None
    if new.game.started_at is None:
        seat = joining.join(new.game.pk, old_seat.player)
        if seat.game.started_at is None:
            return _("You are in the rematch. It starts when the others have accepted.")
    elif joining.seat_held_for(new, old_seat.player) is None:
        raise Declined(_("The rematch has begun without you."), code="full")
    return _("The rematch has begun.")


def _create_rematch(old: LoadedGame, asker: Seat) -> LoadedGame:
    host = asker.player
    assert host is not None
    seats = [
        Seat(player=seat.player, bot=seat.bot, name=seat.name, accepted=seat is asker or bool(seat.bot))
        for seat in (*old.seats[1:], old.seats[0])
        if seat.bot or (seat.player and not seat.player.erased)
    ]
    if len(seats) < hosting.MIN_PLAYERS:
        raise Declined(_("Nobody from this game is left to play."), code="too_few")
    hosting.count_hosted_game(host)
    options = {name: getattr(old.game, name) for name in hosting.GAME_OPTIONS}
    options["first_seat"] = Game.FirstSeat.REMATCH
    if Pairing.objects.filter(game=old.game).exists():
        options["title"] = ""  # a rematch is no part of the tournament that the title names
    new = create_game(old.game.rule_set, seats, host=host, **options)
    old.game.rematch = new.game
    old.game.save(update_fields=["rematch"])
    if not open_game.start_if_full(new):
        for seat in new.seats:
            if not seat.accepted:
                Invitation.objects.create(seat=seat)
                invite_player(seat, host)
            elif seat.player:
                outbox.notify(seat, kinds.Hosting(), 0, asked_for=True)
    return new

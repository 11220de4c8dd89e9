"""Makes a newcomer's first invitation lead to the same host's next game, for which they may get no mail.

The seat that was mailed moves from its cancelled game into the new one, and its link and reply address come with it.
"""

from games.core.loaded_game import LoadedGame
from games.core.locks import lock_game
from games.models import Cancellation, Game, Invitation, OutgoingMail, Player, Seat
from games.notices import kinds, outbox


def reuse_earlier_seat(loaded: LoadedGame, invitation: Invitation) -> None:
    """Replace the seat of a held invitation with its player's unanswered one from the same host, if there is one."""
    unmailed = loaded.seat(invitation.pk)
    seats = Seat.objects.filter(player=unmailed.player_id, accepted=False, first_mail__isnull=False)
    seats = seats.filter(game__host=loaded.game.host_id, game__status=Game.Status.CANCELLED)
    seats = seats.exclude(game__cancellation__reason=Cancellation.Reason.LEFT)
    earlier = seats.select_for_update(of=["self"]).order_by("first_mail").last()
    if earlier is None:
        return
    earlier.game, earlier.number, earlier.name = loaded.game, unmailed.number, unmailed.name
    loaded.seats[unmailed.number] = earlier
    unmailed.delete()
    earlier.save(update_fields=["game", "number", "name"])
    Invitation.objects.create(seat=earlier, address=invitation.address, language=invitation.language)
    states = set(earlier.mails.filter(kind=kinds.Invitation.kind).values_list("state", flat=True))
    if states == {OutgoingMail.State.DROPPED}:  # its game was cancelled before the mail went out
        outbox.notify(earlier, kinds.Invitation(), 0, dedupe_key=outbox.unique_key())


def reuse_earlier_seats(host: Player) -> None:
    """Do the same in each of the host's open games, since they may have made the new game before ending the old."""
    held = Invitation.objects.filter(seat__game__host=host, held=True)
    for game_id in sorted(set(held.values_list("seat__game_id", flat=True))):
        with lock_game(game_id) as loaded:
            for invitation in held.filter(seat__game=loaded.game):
                reuse_earlier_seat(loaded, invitation)

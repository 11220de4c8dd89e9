"""Tells whether a change of address may take over the account that the new address has.

Accepting an invitation makes an account unnoticed, and someone who has one already does not mean to have two.
"""

from django.db.models import Q

from games.models import FirstVisit, Game, Member, Player, Seat


def has_only_accepted(account: Player) -> bool:
    """Return whether the account has joined a game or a club, but has never signed in, finished a game or been away."""
    has_joined = account.seats.exists() or account.memberships.exists()
    has_a_past = (
        FirstVisit.objects.filter(player=account).exists()
        or account.vacations.exists()
        or account.seats.filter(Q(game__status=Game.Status.FINISHED) | Q(game__imported=True)).exists()
    )
    return has_joined and not has_a_past


def can_take_over(player: Player, account: Player) -> bool:
    """Return whether the player may have the account's seats. Nobody has two in one game, or two places in a club."""
    if not account.confirmed:
        return True
    games = Game.objects.filter(Q(seats__player=player) | Q(host=player), status=Game.Status.RUNNING)
    clubs = player.memberships.values("club")
    meet = (
        Seat.objects.filter(player=account, game__in=games).exists()
        or Member.objects.filter(player=account, club__in=clubs, joined_at__isnull=False).exists()
    )
    return has_only_accepted(account) and not meet

"""What a game says of itself if it goes on from a position of another."""

from .language import _


def goes_on_sentence(guided: bool) -> str:
    if guided:
        return _("The lesson has skipped ahead, to a prepared position.")
    return _("Play goes on from another game, with the unseen cards shuffled anew.")

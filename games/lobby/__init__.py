"""Games that have not begun: hosting, inviting, joining, starting and cancelling.

As in `games.play`, a function that takes a `Seat` or a game's id locks the game itself, and returns a sentence in the
active language or raises Declined. A function that takes a `LoadedGame` expects the caller to hold the lock.
"""

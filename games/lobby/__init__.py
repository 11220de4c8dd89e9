"""A game before its deal: who is asked, who comes, and when it starts.

As in `games.play`, a function that takes a `Seat` locks the game itself, and answers in the active language or
raises Declined. A function that takes a `Table` expects it locked.
"""

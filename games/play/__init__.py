"""Everything that changes a running game. Mail, pages, the API, clocks and bots all end in `turns.append_entries`.

A function that takes a `Seat` locks the game itself. It answers in the active language, or raises Declined.
A function that takes a `LoadedGame` expects its caller to hold `lock_game`.
"""

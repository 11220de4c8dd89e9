"""All that changes a game. Mail, pages, the API, clocks and bots come through here, and end in `writer.write`.

A function that takes a `Seat` locks the game itself. It answers in the active language, or raises Declined.
A function that takes a `Table` expects it from `tables.locked`.
"""

"""The mail channel: `inbound` receives mail, `parse` reads it, `compose` writes our own and `send` delivers it.

`privacy` exports and erases what stored mail holds about a player.
"""

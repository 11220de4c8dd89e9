"""Web push: sends a player's notices to their browsers, by RFC 8030, 8291 and 8292."""

"""Reads a move in a player's own words, against the table that they see. Start at `reading.read_move`."""

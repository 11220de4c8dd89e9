"""Reads the text that a player wrote and returns an `Intent`: its moves and commands. Pure: no Django or I/O."""

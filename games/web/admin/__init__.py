"""The Django admin, where the operator inspects mail, players, games, clubs and tournaments.

An operator may also be a player, so the admin shows no hidden game state or token, and cannot edit a game.
"""

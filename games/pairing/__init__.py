"""Who plays whom in a tournament, and in which seat. It uses no Django, and equal arguments give equal answers.

A player is an int. A table is a tuple of players, first seat first.
"""

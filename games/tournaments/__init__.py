"""Tournaments that run themselves: entries, rounds, results, standings, ladders and seasons."""

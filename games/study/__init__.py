"""Helps players learn from their games: reviews."""

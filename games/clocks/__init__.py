"""Computes when deadlines, reminders and digests fall due, and when quiet hours end. `games.play` acts on them."""

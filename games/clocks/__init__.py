"""When things fall due: deadlines, reminders, quiet hours and digests. `games.play` acts on them."""

"""The lesson, a guided first game: its prepared moves, its rival, and the move that it suggests at any table."""

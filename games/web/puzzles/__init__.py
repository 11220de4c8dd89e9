"""The pages of the puzzles, and of the daily puzzle mail."""

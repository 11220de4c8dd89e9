"""Puzzles on the site and by daily mail: the stock, answers, subscriptions and streaks."""

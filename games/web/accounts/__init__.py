"""Account pages: sign-in, settings, personal data, a player's games and the leaderboard."""

"""Other ways to hear of one's games, and to play them: a calendar, a webhook and keys to the API."""

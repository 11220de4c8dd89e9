"""Pages that connect a player to other software: a calendar feed, a webhook and API keys."""

"""A player's account: sign-up, sign-in, sessions, settings, change of address, API keys and lists of games."""

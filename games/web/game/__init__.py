"""The pages of a game that has begun, and the few pages that need no game."""

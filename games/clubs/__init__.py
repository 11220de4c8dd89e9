"""Clubs: founding one, inviting, joining and leaving, and its own ratings."""

"""Exports and erases a player's personal data. Each package says what it holds, in its own personal_data.py."""

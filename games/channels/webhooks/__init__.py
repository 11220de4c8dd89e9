"""Telling a player of their games in a chat channel, on their phone or in a program of their own."""

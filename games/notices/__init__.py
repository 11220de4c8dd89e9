"""Notices to players: their kinds, the outbox that stores and delivers them, and the interface of a channel."""

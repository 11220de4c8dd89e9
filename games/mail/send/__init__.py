"""Sends mail: the channel that addresses each notice, and the transports that carry it."""

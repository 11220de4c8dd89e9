"""Machinery that every feature uses: transactions, locks, the task queue, signed tokens, links and rate limits."""

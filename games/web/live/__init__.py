"""Keeps open table pages up to date. Their connections are held by splendor_site/server/live_tables.py."""

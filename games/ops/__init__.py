"""Keeping a site for years: backups, restoring one, and checking what is stored."""

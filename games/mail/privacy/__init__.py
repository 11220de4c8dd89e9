"""Exports and erases the personal data in stored mail."""

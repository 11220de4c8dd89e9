"""A tournament as JSON and CSV."""

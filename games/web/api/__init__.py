"""Version 1 of the API. docs/api.md describes it."""

"""Version 1 of the JSON API, built on django-ninja. docs/api.md describes it."""

"""The Django project: settings, the `splendor` command, logging, Celery and the servers that run the `games` app."""

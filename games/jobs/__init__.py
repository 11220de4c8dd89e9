"""What background workers run: the list of Celery tasks, the sweep, bots' moves, reviews and cleanup."""

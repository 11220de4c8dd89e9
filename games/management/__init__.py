"""The management commands for games and their records, and the base classes of every `splendor` subcommand."""

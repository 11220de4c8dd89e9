"""The `splendor` subcommands that create, import, export, replay and check games, and inspect mail."""

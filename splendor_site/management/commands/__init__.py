"""The `splendor` subcommands that run the service, back it up, restore it and change its secret key."""

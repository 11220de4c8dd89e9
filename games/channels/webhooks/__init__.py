"""Webhooks: posts a player's notices to Slack, Discord, ntfy or their own program."""

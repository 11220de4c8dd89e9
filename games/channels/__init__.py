"""Channels other than mail. Each implements `games.notices.channel.Channel`."""

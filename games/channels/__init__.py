"""Ways to deliver a notice other than mail. Each implements `games.notices.channel.Channel`."""

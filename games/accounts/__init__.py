"""A player's account: getting in, changing it, taking its data away, and erasing it."""

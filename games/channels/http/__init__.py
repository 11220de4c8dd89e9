"""Posts to a URL that a player gave, for webhooks and web push. It reaches only public addresses."""

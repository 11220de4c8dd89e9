"""Player ratings, computed from the places in finished games in the order in which those games ended."""

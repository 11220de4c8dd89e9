"""The operator's view of mail and players. Hosts play too, so it shows no secret and edits no history."""

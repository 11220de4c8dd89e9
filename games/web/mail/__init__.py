"""Web endpoints for mail: unsubscribing, mail providers' webhooks and the local mailbox."""

"""Where mail and the web meet: unsubscribing, providers' webhooks, and the local mailbox."""

"""Incoming mail: receiving it (SMTP, LMTP, IMAP, provider webhooks), storing it in `inbox`, and processing it."""

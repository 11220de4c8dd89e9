"""Mail, in the order that a move travels: ways_in, inbox, reading, replies, outbox, writing, sending."""

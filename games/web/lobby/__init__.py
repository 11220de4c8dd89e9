"""Pages for setting up a game: the new-game form, invitations, the waiting room and the public lobby."""

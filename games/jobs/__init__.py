"""Work for the bots: their moves, and reviews. It has queues and processes of its own, so it delays no mail."""

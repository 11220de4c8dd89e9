"""What a player writes: finding the commands in their lines, and carrying them out."""

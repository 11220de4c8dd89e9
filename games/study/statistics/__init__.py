"""A player's statistics, worked out from their finished games whenever they are asked for. Nothing is stored."""

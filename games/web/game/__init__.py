"""Pages of a started game (table, replay, guide sheet, review), plus the front page and the rules."""

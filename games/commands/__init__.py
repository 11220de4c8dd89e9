"""The commands that a player can send by mail, page or API. command_table.py lists them; dispatch.py runs them."""

"""The commands that a player can send by mail, page or API. table.py lists them, and dispatch.py runs them."""

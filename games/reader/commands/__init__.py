"""Finds the commands other than moves in a text, such as `undo`, in their usual words or in sentences."""

"""Reads a list of people, as it was saved or pasted, into names and addresses."""

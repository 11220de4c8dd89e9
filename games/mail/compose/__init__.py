"""Composes the subject, text and HTML of the mail for each kind of notice. Start reading at render.py."""

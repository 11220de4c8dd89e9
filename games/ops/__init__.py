"""The operator's tools: backup, restore, an audit of the stored games, and the doctor that checks the mail setup."""

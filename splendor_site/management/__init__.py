"""The management commands that run and maintain the service, and the code that they share."""

"""Middleware for request size limits and security headers."""

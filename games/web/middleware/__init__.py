"""Middleware for request size limits, security headers and forms that are sent twice."""

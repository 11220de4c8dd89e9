"""The monitoring endpoints /healthz and /metrics."""

"""What monitors ask for: /healthz and /metrics."""

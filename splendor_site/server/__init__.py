"""The service's long-running components. `serve` runs them all in one process, or each role runs its own."""

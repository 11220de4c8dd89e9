"""The parts of the service. `serve` runs them all in one process; in production each has a command."""

"""Code that the tests and the benchmarks share: sample games, simulated time, and real servers to test against."""

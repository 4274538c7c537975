"""The benchmark: `make bench`. It times the real process, and is no part of the test run."""

"""Loads that are killed on the way: `python -m benchmarks.faults`."""

"""Benchmarks, each run as `python -m benchmarks.NAME`. README.md gives the method."""

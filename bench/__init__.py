"""Benchmarks: `./run bench [NAME]`."""

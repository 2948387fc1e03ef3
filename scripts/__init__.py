"""Benchmarks and checks. Run them from the top folder, as `python3 -m scripts.benchmarks`."""

"""Speed and memory, each beside a baseline. `python -m benchmarks` runs them all."""

"""Speed and memory, each beside a baseline. `python -m benchmarks` runs them all."""

import companion  # noqa: F401  # before NumPy, whose threads it limits

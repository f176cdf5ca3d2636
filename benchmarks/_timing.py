"""How the benchmarks state a run of times."""

from collections.abc import Sequence
from statistics import median, quantiles


def spread(milliseconds: Sequence[float]) -> str:
    return f"median {median(milliseconds):.2f} ms, p95 {quantiles(milliseconds, n=20)[-1]:.2f} ms"

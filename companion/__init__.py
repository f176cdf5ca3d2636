"""The app: the only package that knows the other three. Its modules are internal; scripts use the command line."""

import os

# Our matrices are small. On a busy tablet OpenBLAS's threads spin, and a board takes four times as long to scan.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

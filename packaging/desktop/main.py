"""Where the bundle starts."""

from multiprocessing import freeze_support

from companion.cli import main

if __name__ == "__main__":
    freeze_support()  # `simulate` and `doctor` start this program again as their workers
    main()

"""`companion serve` is killed, its links are cut, and it is sent rubbish. Any loss or fault stops the run."""

import tempfile
from pathlib import Path
from random import Random

from tests.companion.web.fuzz import fuzz
from tests.companion.web.ordeal import ordeal
from tests.companion.web.serving import Served

KILLS, CUTS, MESSAGES = 50, 200, 2500


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        print("Nothing shown was lost, and nothing was played twice:", dict(ordeal(Path(folder), KILLS, CUTS)))
        for game in ("iot", "hackers"):
            host = Served(Path(folder, game), "--new", game, "--seed", 2)
            try:
                print(f"{game}: fuzzed messages dropped only their own link:", dict(fuzz(host, MESSAGES, Random(2))))
            finally:
                host.kill()


if __name__ == "__main__":
    main()

"""What it takes to map a scrambled board of 60 spaces: python -m tests.features.wiring.measure_taps"""

import tempfile
from pathlib import Path
from statistics import median

from tests.features.wiring.owner import Owner, write_oval


def effort(scramble):
    with tempfile.TemporaryDirectory() as folder:
        write_oval(Path(folder))
        owner = Owner(Path(folder), scramble)
        try:
            owner.begin(board="oval")
            owner.map_the_rest()
        finally:
            owner.close()
    return {**owner.hands, "seconds": owner.seconds}


if __name__ == "__main__":
    efforts = [effort(scramble) for scramble in range(1, 31)]
    for what, seventh in efforts[6].items():
        counts = [each[what] for each in efforts]
        print(f"{what}: {seventh} with --scramble 7; of 30, median {median(counts)}, most {max(counts)}")

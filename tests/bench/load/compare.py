"""Times the import of ABIDE against NumPy's loadtxt and corrcoef, and at ten times as many files."""

import argparse
import os
import subprocess
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import numpy as np


class Load(NamedTuple):
    seconds: float
    megabytes: float


def load_with_numpy(files: list[Path]) -> float:
    start = time.perf_counter()
    with np.errstate(all="ignore"):
        for file in files:
            np.corrcoef(np.loadtxt(file), rowvar=False)
    return time.perf_counter() - start


def load_with_cohortex(program: Path, threads: int, words: list[str], subjects: int) -> Load:
    with subprocess.Popen([program, str(threads), *words], stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout is not None
        loaded, seconds = process.stdout.read().split()
        usage = os.wait4(process.pid, 0)[2]
    if int(loaded) != subjects:
        raise SystemExit(f"{loaded} subjects were loaded, not {subjects}")
    return Load(float(seconds), usage.ru_maxrss / 1024)


def link_copies(files: list[Path], copies: int, folder: Path) -> list[str]:
    """Makes a cohort of links to the files, and returns the words that open it."""
    folder.mkdir()
    rows = ["id,group"]
    for number, file in enumerate(files * copies):
        (folder / f"sub-{number}.1D").symlink_to(file.resolve())
        rows.append(f"sub-{number},{number % 2}")
    (folder / "participants.csv").write_text("\n".join(rows))
    return [str(folder)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="the built load_bench")
    parser.add_argument("abide", type=Path, help="the unpacked abide_ho folder")
    parser.add_argument("--rounds", type=int, default=3, help="the fastest round counts")
    options = parser.parse_args()
    files = sorted(options.abide.rglob("*.1D"))
    words = [str(options.abide), "--id", "FILE_ID", "--label", "DX_GROUP"]

    rounds = [
        (
            load_with_numpy(files),
            load_with_cohortex(options.program, 1, words, len(files)).seconds,
            load_with_cohortex(options.program, 0, words, len(files)).seconds,
        )
        for _ in range(options.rounds)
    ]
    numpy, single, parallel = (min(times) for times in zip(*rounds))
    print(f"{len(files)} files, NumPy {np.__version__}: {numpy:.2f} s")
    print(f"Cohortex, 1 thread: {single:.2f} s, {numpy / single:.1f} times as fast")
    print(f"Cohortex, {os.cpu_count()} threads: {parallel:.2f} s, {numpy / parallel:.1f} times as fast")

    with tempfile.TemporaryDirectory() as scratch:
        small, large = (
            load_with_cohortex(options.program, 0, link_copies(files, n, Path(scratch, str(n))), n * len(files))
            for n in (1, 10)
        )
    print(f"10 times the files: {large.seconds:.2f} s, {large.seconds / small.seconds:.1f} times as long")
    print(f"10 times the files: {large.megabytes:.0f} MB, {large.megabytes / small.megabytes:.1f} times the memory")


if __name__ == "__main__":
    main()

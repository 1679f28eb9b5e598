"""Times every command on simulated cohorts of several sizes, and gives its peak memory."""

import argparse
import os
import subprocess
import tempfile
import time
from pathlib import Path

SIZES = ["100x100", "1000x100", "100x400", "1000x400", "20000x20"]
COMMANDS = [
    "inspect study.cohortex",
    "evaluate study.cohortex --out run",
    "sweep study.cohortex --vary order=1:3 --repeats 5 --out sweep",
    "communities study.cohortex --out communities",
    "explain study.cohortex --out why",
    "train study.cohortex --out model",
    "score model new --out scores",
    "report run --out report.pdf",
]


def measure(program: Path, line: str, folder: str) -> str:
    start = time.perf_counter()
    with subprocess.Popen([program, *line.split()], cwd=folder, stdout=subprocess.DEVNULL,
                          stderr=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        raise SystemExit(f"cohortex {line} failed")
    return f"{time.perf_counter() - start:.1f} s, {usage.ru_maxrss / 1000:.0f} MB"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("sizes", nargs="*", default=SIZES, help="PEOPLExREGIONS")
    options = parser.parse_args()
    program = options.program.resolve()
    print("| People x regions | Matrices |", " | ".join(f"`{line.split()[0]}`" for line in COMMANDS), "|")
    for size in options.sizes:
        people, regions = map(int, size.split("x"))
        with tempfile.TemporaryDirectory() as folder:
            demo = f"--demo --demo-regions {regions} --demo-subjects"
            measure(program, f"project {demo} {people} --out study.cohortex", folder)
            measure(program, f"inspect {demo} 10 --demo-seed 5 --export new", folder)
            cells = [measure(program, line, folder) for line in COMMANDS]
        print(f"| {people} x {regions} | {people * regions**2 * 4e-6:.0f} MB |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()

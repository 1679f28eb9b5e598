"""Times every command on simulated cohorts of several sizes, and gives its peak memory.

A command that takes over ten seconds must show a forecast on the terminal, and is run once more to see how soon it stops.
"""

import argparse
import os
import pty
import signal
import subprocess
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

SIZES = ["100x100", "1000x100", "100x400", "1000x400", "20000x20", "40x1000"]
LONG_SECONDS = 10
STOP_AFTER_SECONDS = 5
COMMANDS = [
    "inspect study.cohortex",
    "explore study.cohortex --out OUT",
    "findings study.cohortex --out OUT",
    "communities study.cohortex --out OUT",
    "evaluate study.cohortex --out OUT",
    "explain study.cohortex --results evaluate --out OUT",
    "sweep study.cohortex --vary order=1:3 --repeats 5 --out OUT",
    "robustness study.cohortex --choices motion-limit --repeats 5 --out OUT",
    "visits trial.cohortex --out OUT",
    "train study.cohortex --out OUT",
    "score train new --out OUT",
    "validate train other.cohortex --same-ids other-people --out OUT",
    "export study.cohortex --out OUT.csv",
    "report evaluate findings communities --out OUT.pdf",
]


class Measured(NamedTuple):
    seconds: float
    megabytes: float
    forecast: bool


def measure(program: Path, line: str, folder: str, stop_after: float | None = None) -> Measured:
    screen, terminal = pty.openpty()
    shown = bytearray()
    start = time.perf_counter()
    with subprocess.Popen([program, *line.split()], cwd=folder, stdout=subprocess.DEVNULL, stderr=terminal) as process:
        os.close(terminal)
        if stop_after:
            threading.Timer(stop_after, os.kill, (process.pid, signal.SIGINT)).start()
        with suppress(OSError):  # Reading fails once the program has closed the terminal.
            while part := os.read(screen, 4096):
                shown += part
        _, status, usage = os.wait4(process.pid, 0)
    os.close(screen)
    if status != 0 and not stop_after:
        raise SystemExit(f"cohortex {line} failed: {shown[-400:].decode(errors='replace')}")
    return Measured(time.perf_counter() - start, usage.ru_maxrss / 1000, b" left" in shown)


def describe(program: Path, line: str, folder: str) -> str:
    whole = measure(program, line.replace("OUT", line.split()[0]), folder)
    text = f"{whole.seconds:.1f} / {whole.megabytes:,.0f}"
    if whole.seconds <= LONG_SECONDS:
        return text
    stopped = measure(program, line.replace("OUT", "stopped-" + line.split()[0]), folder, STOP_AFTER_SECONDS)
    return f"{text} ({'' if whole.forecast else 'NO FORECAST; '}stops in {stopped.seconds - STOP_AFTER_SECONDS:.1f})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("sizes", nargs="*", default=SIZES, help="PEOPLExREGIONS")
    options = parser.parse_args()
    program = options.program.resolve()
    print("| Seconds / peak MB |", " | ".join(f"`{line.split()[0]}`" for line in COMMANDS), "|")
    for size in options.sizes:
        people, regions = map(int, size.split("x"))
        with tempfile.TemporaryDirectory() as folder:
            demo = f"--demo-regions {regions} --demo-subjects"
            measure(program, f"project --demo {demo} {people} --out study.cohortex", folder)
            measure(program, f"project --demo-trial {demo} {people // 2} --out trial.cohortex", folder)
            measure(program, f"project --demo {demo} 40 --demo-seed 6 --out other.cohortex", folder)
            measure(program, f"inspect --demo {demo} 10 --demo-seed 5 --export new", folder)
            print(f"| {people} x {regions} |", " | ".join(describe(program, line, folder) for line in COMMANDS), "|", flush=True)


if __name__ == "__main__":
    main()

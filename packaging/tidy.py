"""Runs clang-tidy on the release build's units, which are whole folders, and skips those that passed unchanged."""

import argparse
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

TIDY = "clang-tidy-22"
ROOT = Path(__file__).resolve().parent.parent
PASSED = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "cohortex-lint"


@dataclass
class Unit:
    file: Path
    sources: list[Path]
    compiler: str
    flags: list[str]

    def name(self) -> str:
        first = self.sources[0]
        return str((first if first == self.file else first.parent).relative_to(ROOT))


def built_units(build: Path) -> list[Unit]:
    units = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        file = Path(entry["file"])
        sources = [file]
        if file.parent.name == "Unity":
            sources = [Path(path).resolve() for path in re.findall(r'#include "(.+)"', file.read_text())]
        if not all(source.is_relative_to(build) for source in sources):
            words = shlex.split(entry["command"])
            flags = [word for word in words[1 : words.index("-o")] if word != "-Werror"]
            units[file] = Unit(file, sources, words[0], flags)
    return list(units.values())


def units_in(folders: list[Path], build: Path) -> list[Unit]:
    """Sources that this build leaves out, such as fuzz targets, are checked with the program's flags."""
    units = built_units(build)
    program = next(unit for unit in units if ROOT / "app/main.cpp" in unit.sources)
    wanted = {source for folder in folders for source in (ROOT / folder).rglob("*.cpp")}
    left_out = wanted.difference(*(unit.sources for unit in units))
    units += [Unit(source, [source], program.compiler, program.flags) for source in sorted(left_out)]
    return [unit for unit in units if wanted.intersection(unit.sources)]


def fingerprint(unit: Unit, settings: str) -> str:
    """Covers the checks, the flags and every project file that the unit includes, wherever the checkout is."""
    rule = subprocess.run([unit.compiler, *unit.flags, "-MM", unit.file], capture_output=True, text=True).stdout
    included = [Path(word) for word in shlex.split(rule.replace("\\\n", " "))[1:]]
    texts = [path.read_text() for path in [*unit.sources, *included]]
    return hashlib.sha256(json.dumps([settings, unit.flags, texts]).replace(str(ROOT), "").encode()).hexdigest()


def check(unit: Unit, settings: str) -> bool:
    stamp = PASSED / fingerprint(unit, settings)
    if stamp.exists():
        return True
    start = time.monotonic()
    options = ["--quiet", "--experimental-custom-checks", f"--config-file={ROOT / '.clang-tidy'}"]
    command = [TIDY, *options, str(unit.file), "--", *unit.flags]
    result = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    passed = result.returncode == 0
    if passed:
        stamp.touch()
    outcome = "passed" if passed else f"FAILED\n{result.stdout}"
    print(f"{unit.name()} ({time.monotonic() - start:.0f} s) {outcome}", flush=True)
    return passed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, required=True)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("folders", type=Path, nargs="+", help="relative to the project's root")
    arguments = parser.parse_args()

    PASSED.mkdir(parents=True, exist_ok=True)
    settings = subprocess.check_output([TIDY, "--version"], text=True) + (ROOT / ".clang-tidy").read_text()
    units = units_in(arguments.folders, arguments.build.resolve())
    with ThreadPoolExecutor(arguments.jobs) as pool:
        results = list(pool.map(lambda unit: check(unit, settings), units))
    print(f"clang-tidy: {sum(results)} of {len(results)} units passed")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())

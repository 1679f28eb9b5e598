"""Times the whole job, from files to results, against a NumPy script; and one logarithm against LAPACK's.

PEER takes FOLDER TABLE [--site S] --form log|tangent and prints JSON with its "seconds" and "auc".
"""

import argparse
import csv
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

os.environ["OPENBLAS_NUM_THREADS"] = "1"

TABLE = "Phenotypic_V1_0b_preprocessed1.csv"
COHORTS = {"NYU": ("abide_ho", "NYU"), "All ABIDE": ("abide_ho", None), "ABIDE, 200 regions": ("abide_cc200", None)}
PEERS_JOB = "--methods linear --no-rivals --set connectivity=log --set regularisation=0.25".split()


class Timing(NamedTuple):
    seconds: float
    auc: float


def run_peer(peer: Path, folder: Path, site: str | None, form: str) -> Timing:
    words = [sys.executable, peer, folder / "timeseries", folder / TABLE, "--form", form]
    result = json.loads(subprocess.check_output([*words, *(["--site", site] if site else [])]))
    return Timing(result["seconds"], result["auc"])


def run_cohortex(program: Path, folder: Path, site: str | None, options: list[str]) -> Timing:
    words = [program, "evaluate", folder / "timeseries", "--table", folder / TABLE, "--id", "FILE_ID", "--label",
             "DX_GROUP", "--positive", "1", "--site", "SITE_ID", "--threads", "2", *options]
    with tempfile.TemporaryDirectory() as out:
        start = time.perf_counter()
        subprocess.run([*words, *(["--where", f"SITE_ID={site}"] if site else []), "--out", out], check=True,
                       capture_output=True)
        seconds = time.perf_counter() - start
        with (Path(out) / "summary.csv").open(encoding="utf-8") as file:
            return Timing(seconds, next(float(row["mean"]) for row in csv.DictReader(file) if row["metric"] == "subject_auc"))


def compare_jobs(program: Path, peer: Path, data: Path, rounds: int) -> None:
    print("| Cohort | Peer, log | Cohortex, same job | Times as fast | Peer, tangent | Cohortex, default | Times as fast |")
    for name, (folder, site) in COHORTS.items():
        path = data / folder
        cells = [name]
        for form, options in (("log", PEERS_JOB), ("tangent", [])):
            pairs = [(run_peer(peer, path, site, form), run_cohortex(program, path, site, options)) for _ in range(rounds)]
            theirs, ours = min(pair[0] for pair in pairs), min(pair[1] for pair in pairs)
            cells += [f"{one.seconds:.2f} s (AUC {one.auc:.3f})" for one in (theirs, ours)]
            cells.append(f"{theirs.seconds / ours.seconds:.1f}")
        print("|", " | ".join(cells), "|", flush=True)


def seconds_of(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def lapack_seconds(regions: int) -> float:
    import numpy as np
    from scipy.linalg import eigh

    series = np.random.default_rng(1).normal(size=(regions, 200))
    shrunk = ((np.corrcoef(series) + np.eye(regions)) / 2).astype(np.float32)

    def logarithm() -> object:
        values, vectors = eigh(shrunk, driver="evd", check_finite=False)
        return (vectors * np.log(values)) @ vectors.T

    return min(seconds_of(logarithm) for _ in range(5))


def compare_logarithms(bench: Path) -> None:
    print("| Regions | Polynomial, ms | LAPACK, times as long | Eigen, times as long |")
    for regions in (110, 200, 400):
        polynomial, eigen = map(float, subprocess.check_output([bench, str(regions)]).split())
        print(f"| {regions} | {1000 * polynomial:.2f} | {lapack_seconds(regions) / polynomial:.1f} | {eigen / polynomial:.1f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", type=Path, help="the folder of cohortex and logarithm_bench")
    parser.add_argument("data", type=Path, help="the folder of abide_ho and abide_cc200")
    parser.add_argument("--peer", type=Path, required=True)
    parser.add_argument("--rounds", type=int, default=3, help="each side's fastest round counts")
    options = parser.parse_args()
    compare_jobs(options.programs / "cohortex", options.peer, options.data, options.rounds)
    compare_logarithms(options.programs / "logarithm_bench")


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""Times one full-batch training step in Cohortex and in the PyTorch peer, in turn, and prints the ratios.

Run it with a Python that has PyTorch, after building the release.
"""
import argparse
import json
import statistics
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
SHAPES = [(103, 110), (720, 110), (103, 264), (60, 360)]
FEATURES, ORDER = 32, 3


def run_json(*command: object) -> dict[str, float]:
    return json.loads(subprocess.run([str(word) for word in command], check=True, stdout=subprocess.PIPE).stdout)


def dense_operations(subjects: int, regions: int) -> int:
    """The projections and pair scores that a step cannot avoid; the sparse filtering is not counted."""
    projections = 2 * regions * ORDER * FEATURES * (2 * regions + 3 * FEATURES)
    return subjects * projections + 3 * subjects**2 * regions * FEATURES


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build/release")
    parser.add_argument("--peer", type=Path, default=ROOT.parent / "shared/reference/peer.py")
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    subprocess.run(["cmake", "--build", options.build, "--target", "step_bench"], check=True, stdout=sys.stderr)

    def peer(subjects: int, regions: int, *more: str) -> dict[str, float]:
        return run_json(sys.executable, options.peer, "time", "--subjects", subjects, "--regions", regions,
                        "--threads", options.threads, *more)

    def ours(subjects: int, regions: int) -> dict[str, float]:
        return run_json(options.build / "bin/step_bench", subjects, regions, options.threads)

    print("| Subjects x regions | Cohortex, ms | PyTorch's fastest, ms | Times as fast | Share of peak |")
    print("|---|---|---|---|---|")
    peak = 0.0
    for shape in SHAPES:
        rounds = [(ours(*shape), peer(*shape)) for _ in range(options.rounds)]
        step = statistics.median(own["step"] for own, _ in rounds)
        theirs = statistics.median(other["fastest"] for _, other in rounds)
        peak = max(peak, *(own["peak"] for own, _ in rounds))
        share = dense_operations(*shape) / (step * 1e6) / peak
        print(f"| {shape[0]} x {shape[1]} | {step:.1f} | {theirs:.1f} | {theirs / step:.1f} | {share:.0%} |", flush=True)
    pair_by_pair = peer(*SHAPES[0], "--pairs")["pair_by_pair"] / ours(*SHAPES[0])["step"]
    print(f"\nPeak: {peak:.0f} GFLOP/s. Against one pass pair by pair on the first shape: {pair_by_pair:.0f} times as fast.")


if __name__ == "__main__":
    main()

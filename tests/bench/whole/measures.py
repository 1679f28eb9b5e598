"""Gives the AUC of hs-gcn on several measures together, and on the best alone, in two public cohorts."""

import argparse
import csv
import subprocess
import tempfile
from pathlib import Path
from statistics import mean

from scipy.io import loadmat

BANDS = ["delta", "theta", "alpha", "beta", "gamma"]
VARIABLES = {"fMRI": "subj.sess.fMRI"} | {band: f"subj.sess.EEG.bands({place}).conn" for place, band in enumerate(BANDS, 1)}


def write_epilepsy_list(cohort: Path, path: Path) -> None:
    with path.open("w", newline="", encoding="utf-8") as file:
        rows = csv.writer(file)
        rows.writerow(["file", "variable", "index", "person", "measure", "group", "site"])
        for scans in sorted(cohort.glob("*_connectomes_*.mat")):
            _, site, group, *_ = scans.name.split("_")
            for index, person in enumerate(loadmat(scans, squeeze_me=True, struct_as_record=False)["subj"], 1):
                for measure, variable in VARIABLES.items():
                    rows.writerow([scans, variable, index, person.name, measure,
                                   "control" if group == "controls" else "patient", site])


def evaluate(program: Path, cohort: list[str | Path], seed: int) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as out:
        subprocess.run([program, "evaluate", *cohort, "--methods", "hs-gcn", "--no-rivals", "--seed", str(seed), "--out", out],
                       check=True, capture_output=True)
        with (Path(out) / "measures.csv").open(encoding="utf-8") as file:
            return {row["measure"]: float(row["subject_auc"]) for row in csv.DictReader(file)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path)
    parser.add_argument("data", type=Path, help="the folder of eeg_fmri_epilepsy and ms_multimodal")
    parser.add_argument("--seeds", type=int, nargs="+", default=list(range(11, 31)))
    options = parser.parse_args()
    sclerosis = options.data / "ms_multimodal"
    everybody: list[str | Path] = [sclerosis, "--pattern", "{measure}/{person}.csv", "--table", sclerosis / "demographics.csv",
                                   "--label", "mstype"]
    with tempfile.TemporaryDirectory() as folder:
        scans = Path(folder) / "epilepsy.csv"
        write_epilepsy_list(options.data.resolve() / "eeg_fmri_epilepsy", scans)
        cohorts: dict[str, list[str | Path]] = {
            "Epilepsy": ["--scans", scans, "--label", "group", "--triangle", "upper"],
            "Multiple sclerosis": everybody,
            "The same without near-copies": [*everybody, "--exclude", "0010,0011,0013,0014,0015,0074,0076,0079,0081,0082"]}
        print("| Cohort | Each measure | Together | Less the best alone (range over the seeds) |")
        for name, cohort in cohorts.items():
            runs = [evaluate(options.program.resolve(), cohort, seed) for seed in options.seeds]
            means = {measure: mean(run[measure] for run in runs) for measure in runs[0]}
            together = means.pop("together")
            best = max(means, key=means.__getitem__)
            each = ", ".join(f"{measure} {auc:.3f}" for measure, auc in means.items())
            gains = [run["together"] - run[best] for run in runs]
            gain = f"{mean(gains):+.3f} ({min(gains):+.2f} to {max(gains):+.2f})"
            print(f"| {name} | {each} | {together:.3f} | {gain} |", flush=True)


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""Checks `linear` against scikit-learn on NYU: the same scores at one regularisation, and no lower AUC when each
chooses its own. Run it with a Python that has scikit-learn."""
import argparse
import tempfile
from pathlib import Path

import numpy as np
from real_cohorts import COHORTS, ROOT, Rows, Runner, read_rows
from sklearn.linear_model import LogisticRegression, LogisticRegressionCV
from sklearn.metrics import roc_auc_score

REGULARISATION = 0.5
REPEATS = 10


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build/release")
    parser.add_argument("--data", type=Path, default=ROOT.parent / "shared/data")
    options = parser.parse_args()
    runner = Runner(options.build, options.data)
    with tempfile.TemporaryDirectory() as scratch:
        runner.program("cohortex", ["inspect", *COHORTS["NYU"].split(), "--export", f"{scratch}/matrices"])
        matrices = {path.stem: np.genfromtxt(path, delimiter=",") for path in Path(scratch).glob("matrices/*.csv")}

    def subjects(settings: str) -> Rows:
        words = f"--methods linear --no-rivals --repeats {REPEATS} --set connectivity=correlation {settings}"
        return read_rows(runner.study("evaluate", "NYU", words) / "subjects.csv")

    def part(rows: Rows, repeat: int, role: str) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        chosen = [row for row in rows if row["repeat"] == str(repeat) and row["role"] == role]
        edges = np.array([matrices[row["id"]][np.tril_indices(len(matrices[row["id"]]), -1)] for row in chosen])
        return edges, np.array([row["label"] == "1" for row in chosen]), np.array([float(row["score"] or "nan") for row in chosen])

    fixed, chosen = subjects(f"--set regularisation={REGULARISATION}"), subjects("")
    largest_gap, ours, theirs = 0.0, [], []
    for repeat in range(1, REPEATS + 1):
        train, train_labels, _ = part(fixed, repeat, "train")
        test, test_labels, scores = part(fixed, repeat, "test")
        mean = np.nanmean(train, axis=0)
        train, test = np.nan_to_num(train - mean), np.nan_to_num(test - mean)
        # Two groups with a weight vector each are one vector with half the penalty.
        inverse_strength = 2 / (REGULARISATION * (train**2).sum(axis=1).mean())
        logits = LogisticRegression(C=inverse_strength, tol=1e-10, max_iter=5000).fit(train, train_labels).decision_function(test)
        largest_gap = max(largest_gap, np.abs(logits - logits.mean() - scores + scores.mean()).max())
        ours.append(roc_auc_score(test_labels, part(chosen, repeat, "test")[2]))
        tuned = LogisticRegressionCV(scoring="neg_log_loss", max_iter=1000).fit(train, train_labels)
        theirs.append(roc_auc_score(test_labels, tuned.decision_function(test)))
    print(f"Largest difference of a logit: {largest_gap:.1e}")
    print(f"Subject AUC: {np.mean(ours):.3f} here, {np.mean(theirs):.3f} with LogisticRegressionCV")


if __name__ == "__main__":
    main()

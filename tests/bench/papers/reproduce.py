#!/usr/bin/env python3
"""Computes the tables of docs/results.md from the public cohorts, and writes each below its mark."""
import argparse
import re
import statistics
import subprocess
from pathlib import Path
from typing import Callable, Iterable

from real_cohorts import COHORTS, ROOT, SCORES, Rows, Runner, read_rows

SEED = "--seed 2026"
FIVE_SPLITS = f"{SEED} --repeats 5"
PAPER_PAIR = "s-gcn-paper,hs-gcn-paper"
PUBLISHED_PAIR_AUC = {"pca": ("0.51", "0.52"), "se": ("0.55", "0.55"), "s-gcn-paper": ("0.78", "0.74"),
                      "hs-gcn-paper": ("0.96", "0.94")}
Table = list[list[str]]


def values(rows: Rows, column: str, where: dict[str, object]) -> list[float]:
    return [float(row[column]) for row in rows if all(row[name] == str(value) for name, value in where.items())]


def spread(numbers: list[float]) -> str:
    return f"{statistics.mean(numbers):.2f} ± {statistics.stdev(numbers):.2f}" if numbers else "-"


def both_aucs(rows: Rows, where: dict[str, object]) -> str:
    return " / ".join(f"{statistics.mean(values(rows, auc, where)):.3f}" for auc in ("subject_auc", "pair_auc"))


def repeats_of(cohort: str) -> str:
    return f"{SEED} --repeats {10 if cohort == 'All ABIDE' else 20}"


def main_study(runner: Runner, cohort: str) -> Path:
    paper = "" if cohort == "UCLA" else ",hs-gcn-paper"
    return runner.study("evaluate", cohort, f"--methods hs-gcn,s-gcn,linear,covariates{paper} {repeats_of(cohort)}")


def accuracy(runner: Runner) -> Table:
    columns = []
    for cohort in COHORTS:
        rows = read_rows(main_study(runner, cohort) / "metrics.csv")
        tangent = runner.study("evaluate", cohort, f"--methods linear --set connectivity=tangent --no-rivals {repeats_of(cohort)}")
        rows += [{**row, "method": "linear, tangent alone"} for row in read_rows(tangent / "metrics.csv")]
        columns.append(rows)
    methods = ["hs-gcn", "s-gcn", "linear", "linear, tangent alone", "hs-gcn-paper", "covariates"]
    return [["Method", *COHORTS]] + [
        [method] + [both_aucs(rows, {"method": method}) if values(rows, "pair_auc", {"method": method}) else "-" for rows in columns]
        for method in methods]


def differences(runner: Runner) -> Table:
    def interval(cohort: str, rival: str) -> str:
        rows = read_rows(main_study(runner, cohort) / "differences.csv")
        where: dict[str, object] = {"method": "hs-gcn", "less": rival, "metric": "subject_auc"}
        return "{:+.3f} ({:+.3f} to {:+.3f})".format(*(values(rows, name, where)[0] for name in ("difference", "low", "high")))

    rivals = ["linear", "s-gcn", "covariates"]
    return [["hs-gcn less", *rivals]] + [[cohort] + [interval(cohort, rival) for rival in rivals] for cohort in COHORTS]


def scores(runner: Runner) -> Table:
    methods = ["hs-gcn", "linear", "cpm", "covariates"]
    table = [["Score", *methods, "Beyond the covariates"]]
    for name in SCORES:
        folder = runner.study("evaluate", name, f"--methods {','.join(methods)} --test-fraction 0.2 {SEED}")
        rows = read_rows(folder / "metrics.csv")
        cells = [" / ".join(f"{statistics.mean(values(rows, r, {'method': method})):.2f}" for r in ("r", "within_site_r"))
                 for method in methods]
        table.append([name, *cells, read_rows(folder / "verdict.csv")[1]["answer"]])
    return table


def table_one(runner: Runner) -> Table:
    methods = ["pca", "se", "s-gcn-paper", "hs-gcn-paper", "pca-ktena", "s-gcn-ktena", "s-gcn", "hs-gcn", "linear", "covariates"]

    def metrics(cohort: str) -> Rows:
        # COBRE has no coordinates for Ktena's graph.
        possible = [method for method in methods if (cohort, method) != ("COBRE", "s-gcn-ktena")]
        return read_rows(runner.study("evaluate", cohort, f"--methods {','.join(possible)} {FIVE_SPLITS}") / "metrics.csv")

    nyu, cnp, cobre = map(metrics, ("NYU", "CNP", "COBRE"))
    table = [["Method", "NYU", "Published, NYU", "CNP", "Published, bipolar", "COBRE"]]
    for method in methods:
        ours = [spread(values(rows, "pair_auc", {"method": method})) for rows in (nyu, cnp, cobre)]
        published = PUBLISHED_PAIR_AUC.get(method, ("-", "-"))
        table.append([method, ours[0], published[0], ours[1], published[1], ours[2]])
    return table


def sweep(runner: Runner, methods: str, name: str, choices: Iterable[object], column: str) -> Table:
    labels = [str(choice) for choice in choices]
    folder = runner.study("sweep", "NYU", f"--methods {methods} --vary {name}={','.join(labels)} {FIVE_SPLITS}")
    rows = read_rows(folder / "sweep.csv")
    return [[name, *labels]] + [[method] + [spread(values(rows, column, {"method": method, name: label})) for label in labels]
                                for method in methods.split(",")]


def walks(runner: Runner) -> Table:
    folder = runner.study("sweep", "NYU", f"--methods hs-gcn --vary walk-length=30:100:10 --vary window=1:10 {FIVE_SPLITS}")
    rows = read_rows(folder / "sweep.csv")
    windows = range(1, 11)
    return [["Walk length \\ window", *map(str, windows)]] + [
        [str(length)] + [f"{statistics.mean(values(rows, 'pair_auc', {'walk-length': length, 'window': window})):.3f}" for window in windows]
        for length in range(30, 101, 10)]


def ktena(runner: Runner) -> Table:
    methods = ["pca-ktena", "s-gcn-ktena", "hs-gcn"]
    rows = read_rows(runner.study("evaluate", "All ABIDE", f"--methods {','.join(methods)} --no-rivals {FIVE_SPLITS}") / "metrics.csv")
    return [["Method", "Pair AUC", "Accuracy"]] + [
        [method] + [spread(values(rows, column, {"method": method})) for column in ("pair_auc", "accuracy")] for method in methods]


def pair_split(runner: Runner) -> Table:
    subprocess.run(["cmake", "--build", runner.build, "--target", "pair_split"], check=True)
    aucs = runner.program("pair_split", COHORTS["NYU"].split()).split()
    return [["True diagnoses", "Shuffled diagnoses"], [f"{float(auc):.3f}" for auc in aucs]]


TABLES: dict[str, Callable[[Runner], Table]] = {
    "accuracy": accuracy,
    "differences": differences,
    "scores": scores,
    "table-one": table_one,
    "pair-split": pair_split,
    "walks": walks,
    "ktena": ktena,
    "loss": lambda runner: sweep(runner, PAPER_PAIR, "loss", ["hinge", "constrained-variance"], "accuracy"),
    "order": lambda runner: sweep(runner, PAPER_PAIR, "order", range(1, 9), "pair_auc"),
    "layers": lambda runner: sweep(runner, PAPER_PAIR, "layers", range(2, 7), "pair_auc"),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", nargs="*", help=f"Of {', '.join(TABLES)}; all if none is named")
    parser.add_argument("--build", type=Path, default=ROOT / "build/release")
    parser.add_argument("--data", type=Path, default=ROOT.parent / "shared/data")
    options = parser.parse_args()
    runner = Runner(options.build, options.data)
    page = ROOT / "docs/results.md"
    for name in options.tables or TABLES:
        header, *body = TABLES[name](runner)
        lines = "".join(f"| {' | '.join(row)} |\n" for row in [header, ["---"] * len(header), *body])
        marked = re.compile(rf"(\[//\]: # \({name}\)\n\n)(?:\|.*\n)*")
        page.write_text(marked.sub(lambda match: match[1] + lines, page.read_text(encoding="utf-8")), encoding="utf-8")


if __name__ == "__main__":
    main()

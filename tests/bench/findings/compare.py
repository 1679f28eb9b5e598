"""Compares `cohortex findings` with MRtrix (nbs, tfnbs), nilearn (edges) and networkx (graphs), and measures its memory.

Cohortex is timed as a whole command: it reads the files, and runs every test but those of the graph measures.
"""

import argparse
import csv
import os
import subprocess
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

PERMUTATIONS = 5000
TABLE = "Phenotypic_V1_0b_preprocessed1.csv"

Words = Sequence[str | Path]


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float = 0

    def __str__(self) -> str:
        return f"{self.wall:.2f} s ({self.cpu:.2f} s CPU)"


def run(words: Words, folder: Path | None = None) -> Cost:
    start = time.perf_counter()
    with tempfile.TemporaryFile("w+") as messages:
        process = subprocess.Popen(words, stdout=subprocess.DEVNULL, stderr=messages, cwd=folder)
        _, status, usage = os.wait4(process.pid, 0)
        if status != 0:
            messages.seek(0)
            raise SystemExit(f"{words[0]} ended with status {status}: {messages.read()[-500:]}")
    return Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def find(program: Path, words: Words, out: Path) -> Cost:
    return run([program, "findings", *words, "--threads", "2", "--out", out, "--overwrite"])


def rows_of(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file))


def column_of(path: Path, name: str) -> np.ndarray:
    return np.array([float(row[name] or "nan") for row in rows_of(path)])


def print_ratio(name: str, theirs: Cost, ours: Cost) -> None:
    print(f"| {name} | {theirs} | {ours} | {theirs.wall / ours.wall:.0f} ({theirs.cpu / ours.cpu:.0f} by CPU) |", flush=True)


def abide(data: Path) -> list[str | Path]:
    return [data / "abide_ho/timeseries", "--table", data / "abide_ho" / TABLE, "--id", "FILE_ID", "--label", "DX_GROUP",
            "--positive", "1", "--site", "SITE_ID"]


def exported(program: Path, cohort: Words, folder: Path) -> dict[str, np.ndarray]:
    run([program, "inspect", *cohort, "--export", folder])
    return {path.stem: np.genfromtxt(path, delimiter=",") for path in sorted(folder.glob("*.csv"))}


def compare_nbs(program: Path, data: Path, work: Path, algorithm: str) -> None:
    from scipy.io import loadmat

    example = data.resolve() / "nbs_schizophrenia"
    stack = next(value for name, value in loadmat(example / "matrices.mat").items() if not name.startswith("_"))
    groups = np.loadtxt(example / "designMatrix.txt")[:, 1]
    (work / "scans").mkdir()
    names = [f"s{index:02}" for index in range(len(groups))]
    for index, name in enumerate(names):
        np.savetxt(work / "scans" / f"{name}.txt", stack[:, :, index])
    (work / "list.txt").write_text("".join(f"scans/{name}.txt\n" for name in names))
    (work / "contrast.txt").write_text("-1 1\n")
    (work / "people.csv").write_text("id,group\n" + "".join(f"{name},{group:.0f}\n" for name, group in zip(names, groups)))
    words = [work / "scans", "--table", work / "people.csv", "--id", "id", "--label", "group", "--positive", "1",
             "--values", "r", "--tail", "greater", "--no-graph-measures"]
    ours = min(find(program, words, work / "ours") for _ in range(3))
    options = ["-threshold", "3.1"] if algorithm == "nbs" else ["-tfce_e", "0.5"]
    print_ratio(f"MRtrix {algorithm}", run(["connectomestats", work / "list.txt", algorithm, example / "designMatrix.txt",
                                            work / "contrast.txt", work / "theirs_", *options, "-nthreads", "2"], work), ours)
    find(program, [*words, "--classical"], work / "ours")
    theirs = np.loadtxt(next(work.glob("theirs_tvalue*")), delimiter=",")[np.triu_indices(len(stack), 1)]
    print(f"Largest difference in t: {np.abs(theirs - column_of(work / 'ours/connections.csv', 't')).max():.1e}")


def compare_edges(program: Path, data: Path, work: Path) -> None:
    from nilearn.mass_univariate import permuted_ols

    ours = min(find(program, [*abide(data), "--no-graph-measures"], work / "ours") for _ in range(2))
    matrices = exported(program, abide(data), work / "matrices")
    people = [row for row in rows_of(data / "abide_ho" / TABLE) if row["FILE_ID"] in matrices]
    edges = np.arctanh(np.array([matrices[row["FILE_ID"]][np.triu_indices(110, 1)] for row in people]))
    complete = ~np.isnan(edges).any(axis=0)
    sites = sorted({row["SITE_ID"] for row in people})[1:]
    covariates = np.array([[float(row[name]) for name in ("AGE_AT_SCAN", "SEX", "func_mean_fd")] +
                           [row["SITE_ID"] == site for site in sites] for row in people])
    autism = np.array([[row["DX_GROUP"] == "1"] for row in people], dtype=float)
    start = Cost(time.perf_counter(), time.process_time())
    result = permuted_ols(autism, np.nan_to_num(edges), covariates, n_perm=PERMUTATIONS, random_state=1, output_type="dict")
    print_ratio("nilearn permuted_ols", Cost(time.perf_counter() - start.wall, time.process_time() - start.cpu), ours)
    find(program, [*abide(data), "--no-graph-measures", "--classical"], work / "ours")
    difference = np.abs(result["t"][0] - column_of(work / "ours/connections.csv", "t"))[complete].max()
    print(f"Largest difference in t, over the {complete.sum()} connections that nobody lacks: {difference:.1e}")


def networkx_measures(matrix: np.ndarray, density: float) -> tuple[dict[str, list[float]], dict[str, float]]:
    import networkx as nx

    first, second = np.triu_indices(len(matrix), 1)
    kept = np.argsort(-matrix[first, second], kind="stable")[: int(density * len(first) + 0.5)]
    graph = nx.empty_graph(len(matrix))
    graph.add_weighted_edges_from((first[edge], second[edge], matrix[first[edge], second[edge]]) for edge in kept)
    lengths = [[one for one in reached.values() if one] for _, reached in nx.all_pairs_shortest_path_length(graph)]
    regional = {"strength": [value for _, value in graph.degree(weight="weight")],
                "clustering": list(nx.clustering(graph).values()),
                "efficiency": [value / (len(matrix) - 1) for value in nx.harmonic_centrality(graph).values()],
                "path_length": [float(np.mean(some)) if some else np.nan for some in lengths],
                "betweenness": list(nx.betweenness_centrality(graph).values())}
    modules = nx.community.louvain_communities(graph, weight=None, seed=1)
    shares = np.array([[len(set(graph[node]) & module) for module in modules] for node in graph], dtype=float)
    degrees = shares.sum(axis=1)
    participation = np.where(degrees > 0, 1 - (shares**2).sum(axis=1) / np.maximum(degrees, 1) ** 2, 0)
    random = [nx.gnm_random_graph(len(matrix), len(kept), seed=seed) for seed in range(5)]
    random = [one for one in random if nx.is_connected(one)]
    chance = np.mean([nx.average_clustering(one) / nx.average_shortest_path_length(one) for one in random])
    path_length = float(np.mean(np.concatenate(lengths)))
    return regional, {"clustering": nx.average_clustering(graph), "efficiency": nx.global_efficiency(graph),
                      "path_length": path_length, "participation": participation.mean(),
                      "modularity": nx.community.modularity(graph, modules, weight=None),
                      "small_worldness": nx.average_clustering(graph) / path_length / chance}


def compare_graphs(program: Path, data: Path, work: Path) -> None:
    cohort = [*abide(data), "--where", "SITE_ID=NYU"]
    print("All findings on NYU:", find(program, cohort, work / "ours"))
    matrices = dict(list(exported(program, cohort, work / "matrices").items())[:6])
    regions = [row for row in rows_of(work / "ours/graph_region_values.csv") if row["id"] in matrices]
    differences: dict[str, list[float]] = {}
    for row in rows_of(work / "ours/graph_values.csv"):
        if row["id"] in matrices and row["density"] in ("0.1", "0.2", "0.3"):
            regional, whole = networkx_measures(matrices[row["id"]], float(row["density"]))
            own = [one for one in regions if (one["id"], one["density"]) == (row["id"], row["density"])]
            for name, values in regional.items():
                ours = np.array([float(one[name] or "nan") for one in own])
                assert (np.isnan(ours) == np.isnan(values)).all(), name
                differences.setdefault(f"{name} by region", []).append(np.nanmax(np.abs(ours - values)))
            for name, value in whole.items():
                differences.setdefault(name, []).append(float(row[name]) - value)
    print("| Measure | Largest difference from networkx | Mean difference |")
    for name, found in differences.items():
        print(f"| {name} | {np.abs(found).max():.1e} | {np.mean(found):.1e} |")


def measure_memory(program: Path, work: Path) -> None:
    for count in (PERMUTATIONS // 5, 4 * PERMUTATIONS):
        words = ["--demo", "--demo-regions", "200", "--no-graph-measures", "--permutations", str(count)]
        cost = find(program, words, work / "ours")
        print(f"| {count} permutations of 19,900 connections | {cost.megabytes:.0f} MB | {cost} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", type=Path, help="cohortex")
    parser.add_argument("data", type=Path, help="the folder of abide_ho and nbs_schizophrenia")
    parser.add_argument("parts", nargs="+", choices=["nbs", "tfnbs", "edges", "graphs", "memory"])
    options = parser.parse_args()
    for part in options.parts:
        with tempfile.TemporaryDirectory() as folder:
            work = Path(folder)
            if part.endswith("nbs"):
                compare_nbs(options.program, options.data, work, part)
            elif part == "edges":
                compare_edges(options.program, options.data, work)
            elif part == "graphs":
                compare_graphs(options.program, options.data, work)
            else:
                measure_memory(options.program, work)


if __name__ == "__main__":
    main()

"""Compare Cohortex's preprocessing and connectivity with nilearn's.

Usage: compare.py WRITE_CONNECTIVITY [ABIDE_TIMESERIES_FOLDER]
Prints the largest difference in any connection of any subject, and fails if one is above the tolerance.
"""

import subprocess
import sys
import tempfile
import warnings
from pathlib import Path
from typing import Any

import nibabel
import nilearn
import numpy as np
import pandas
from nilearn.connectome import ConnectivityMeasure
from nilearn.maskers import NiftiLabelsMasker
from scipy import linalg

TOLERANCE = 1e-3
TIME_POINTS = 160
REPETITION_TIME = 2.0
MOTION = [f"{kind}_{axis}" for kind in ("trans", "rot") for axis in "xyz"]
CONFOUNDS = [*MOTION, "white_matter", "csf"]
STEPS = {
    "detrend": ["--detrend"],
    "band": ["--high-pass", "0.01", "--low-pass", "0.1"],
    "confounds": ["--confounds", "motion,wm-csf"],
    "scrub": ["--scrub", "0.5"],
}


def write_atlas(path: Path, random: np.random.Generator) -> None:
    """Thirty blobs on a 2 mm grid."""
    voxels = np.indices((30, 34, 30)).reshape(3, -1).T
    distances = np.linalg.norm(voxels[:, None] - random.uniform(6, 24, (30, 3)), axis=2)
    labels = np.where(distances.min(axis=1) < 5, distances.argmin(axis=1) + 1, 0)
    affine = nibabel.affines.from_matvec(2 * np.eye(3), [-30, -34, -30])
    nibabel.save(nibabel.Nifti1Image(labels.reshape(30, 34, 30).astype(np.int16), affine), path)


def write_scan(stem: Path, random: np.random.Generator) -> None:
    """Smooth sources, drift and confounds on a mirrored, oblique 3 mm grid, stored as scaled int16."""
    table = pandas.DataFrame(random.normal(size=(TIME_POINTS, len(CONFOUNDS))).cumsum(axis=0), columns=CONFOUNDS)
    sources = np.column_stack([random.normal(size=(TIME_POINTS, 12)), 0.2 * table, np.linspace(0, 3, TIME_POINTS)])
    voxels = np.indices((19, 21, 19)).reshape(3, -1).T
    maps = np.cos(voxels @ random.normal(0, 0.3, (3, sources.shape[1])) + random.uniform(0, 6, sources.shape[1]))
    data = 800 + maps @ sources.T + random.normal(0, 5, (len(voxels), TIME_POINTS))
    affine = nibabel.affines.from_matvec([[-3, 0.1, 0], [0.1, 3, 0], [0, 0, 3]], [25.33, -32.21, -28.4])
    image = nibabel.Nifti1Image(data.reshape(19, 21, 19, TIME_POINTS), affine, dtype=np.int16)
    image.header.set_xyzt_units("mm", "sec")
    image.header["pixdim"][4] = REPETITION_TIME
    nibabel.save(image, f"{stem}_bold.nii.gz")
    displacement = random.exponential(0.2, TIME_POINTS)
    # nilearn 0.14 does not bridge a scrubbed time point whose mirror image in time is scrubbed too.
    displacement[(displacement > 0.5) & (displacement[::-1] > 0.5)] = 0.1
    table["framewise_displacement"] = [np.nan, *displacement[1:]]
    table.to_csv(f"{stem}_desc-confounds_timeseries.tsv", sep="\t", na_rep="n/a", index=False)


def nilearn_series(stem: Path, atlas: Path, steps: list[str]) -> np.ndarray:
    table = pandas.read_csv(f"{stem}_desc-confounds_timeseries.tsv", sep="\t")
    band: dict[str, Any] = {"high_pass": 0.01, "low_pass": 0.1, "t_r": REPETITION_TIME} if "band" in steps else {}
    masker = NiftiLabelsMasker(atlas, detrend="detrend" in steps, standardize=None, **band)
    still = np.flatnonzero(table["framewise_displacement"].fillna(0) <= 0.5)
    return masker.fit_transform(
        f"{stem}_bold.nii.gz",
        confounds=table[CONFOUNDS] if "confounds" in steps else None,
        sample_mask=still if "scrub" in steps else None,
    )


def our_matrices(program: str, arguments: list[str], regions: int) -> np.ndarray:
    """Kinds x subjects x regions x regions, with the subjects in order of their IDs."""
    with tempfile.TemporaryDirectory() as out:
        subprocess.run([program, out, "--ungrouped", *arguments], check=True)
        stacks = [np.fromfile(file, np.float32) for file in sorted(Path(out).iterdir())]
    return np.reshape(stacks, (-1, 3, regions, regions)).swapaxes(0, 1)


def report(title: str, ours: np.ndarray, series: list[np.ndarray]) -> float:
    standard = [(values - values.mean(axis=0, dtype=float)) / values.std(axis=0, dtype=float) for values in series]
    shrunk = ConnectivityMeasure(kind="covariance").fit_transform(standard)
    whitening = linalg.inv(linalg.sqrtm(shrunk.mean(axis=0)))
    theirs = [
        np.array([np.corrcoef(values.T) for values in series]),
        ConnectivityMeasure(kind="partial correlation").fit_transform(standard),
        np.array([linalg.logm(whitening @ matrix @ whitening) for matrix in shrunk]),
    ]
    gaps = [float(np.abs(mine - other).max()) for mine, other in zip(ours, theirs)]
    geometric = ConnectivityMeasure(kind="tangent").fit_transform(standard)
    rows, columns = np.triu_indices(len(whitening), 1)
    centred = [(stack - stack.mean(axis=0))[:, rows, columns].ravel() for stack in (ours[2], geometric)]
    print(f"{title:32}", *(f"{gap:9.0e}" for gap in gaps), f"{np.corrcoef(centred)[0, 1]:15.4f}", flush=True)
    return max(gaps)


def compare_images(program: str, folder: Path) -> list[float]:
    random = np.random.default_rng(1)
    atlas = folder / "atlas.nii.gz"
    write_atlas(atlas, random)
    (folder / "scans").mkdir()
    stems = [folder / "scans" / f"sub-0{number}_task-rest" for number in range(1, 5)]
    for stem in stems:
        write_scan(stem, random)
    gaps = []
    for steps in [[], ["detrend"], ["band"], ["detrend", "confounds"], ["scrub"], list(STEPS)]:
        series = [nilearn_series(stem, atlas, steps) for stem in stems]
        arguments = [str(folder / "scans"), "--atlas", str(atlas), *(word for step in steps for word in STEPS[step])]
        ours = our_matrices(program, arguments, series[0].shape[1])
        gaps.append(report("+".join(steps) or "region means", ours, series))
    return gaps


def compare_abide(program: str, folder: Path) -> float:
    """Some NYU subjects, without the stray label that would otherwise count towards our shrinkage alone."""
    series = []
    with tempfile.TemporaryDirectory() as copies:
        for file in sorted(folder.glob("NYU_00510[0-3]*")):
            table = pandas.read_csv(file, sep="\t").drop(columns="#3455")
            table.to_csv(Path(copies) / file.name, sep="\t", index=False)
            series.append(table.to_numpy())
        return report(f"ABIDE, {len(series)} NYU subjects", our_matrices(program, [copies], 110), series)


def main(program: str, abide: str | None = None) -> int:
    warnings.simplefilter("ignore")
    print(f"{'nilearn ' + nilearn.__version__:32}   Pearson   partial   tangent  r (geometric)")
    with tempfile.TemporaryDirectory() as folder:
        gaps = compare_images(program, Path(folder))
    if abide:
        gaps.append(compare_abide(program, Path(abide)))
    return 0 if all(gap <= TOLERANCE for gap in gaps) else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))

"""Runs the program on the public cohorts, which it unpacks into the build folder."""
import csv
import hashlib
import subprocess
import sys
import tarfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
Rows = list[dict[str, str]]

UNLABELLED = "abide_ho/timeseries --table abide_ho/Phenotypic_V1_0b_preprocessed1.csv --id FILE_ID --site SITE_ID"
ABIDE = f"{UNLABELLED} --label DX_GROUP --positive 1"
SCORES = {
    "Age": f"{UNLABELLED} --target AGE_AT_SCAN",
    "Full IQ": f"{UNLABELLED} --target FIQ",
    "ADOS, within autism": f"{UNLABELLED} --target ADOS_TOTAL --where DX_GROUP=1",
}
COHORTS = {
    "NYU": f"{ABIDE} --where SITE_ID=NYU",
    "All ABIDE": ABIDE,
    "COBRE": "cobre/func_conn.csv --id ID --label target --positive Schizophrenia_Strict "
             "--where target=Schizophrenia_Strict,No_Known_Disorder",
    "CNP": "cnp_bipolar/timeseries --table cnp_bipolar/participants.tsv --id participant_id --label diagnosis "
           "--positive BIPOLAR --site ScannerSerialNumber --atlas harvard-oxford-110-fsl",
    "UCLA": "ucla_autism/matrices --table ucla_autism/participants.csv --id subject --label diagnosis --positive ASD",
}
KTENA_SPLIT = f"--test-fraction {151 / 871:.5f}"


def read_rows(path: Path) -> Rows:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


class Runner:
    def __init__(self, build: Path, archives: Path) -> None:
        self.build = build.resolve()
        self.data = self.build / "data"
        for name in {words.split("/")[0] for words in COHORTS.values()}:
            if not (self.data / name).exists():
                with tarfile.open(archives / f"{name}.tar.xz") as archive:
                    archive.extractall(self.data)

    def program(self, name: str, words: list[str]) -> str:
        print(name, *words, file=sys.stderr)
        return subprocess.run([self.build / "bin" / name, *words], cwd=self.data, check=True, text=True,
                              stdout=subprocess.PIPE, stderr=subprocess.DEVNULL).stdout

    def study(self, command: str, cohort: str, options: str) -> Path:
        """The result folder. One that this very program has finished is not computed again."""
        words = f"{command} {(COHORTS | SCORES)[cohort]} {options} {KTENA_SPLIT if cohort == 'All ABIDE' else ''}".split()
        key = hashlib.sha256((self.build / "bin/cohortex").read_bytes() + " ".join(words).encode()).hexdigest()
        folder = self.build / "studies" / key[:16]
        if not (folder / "run.json").exists():
            self.program("cohortex", [*words, "--out", str(folder)])
        return folder

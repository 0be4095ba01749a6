"""Read cases in another process, so that they take neither the server's time nor its memory."""

import os
import pickle
import shutil
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, NamedTuple

from app.estimate.classifier_report import ClassifierReport
from app.estimate.reading.class_names import Axis
from app.estimate.reading.count_table import LABELLED, Reading
from app.estimate.reading.questions import Question
from app.i18n import N_, language
from app.parsing.numerals import Unreadable

SECONDS = 60
PROBABILITIES = "probabilities.csv"
_PACKAGE_FOLDER = Path(__file__).parents[2]
_TOO_SLOW = N_(
    "The data were not read within %(seconds)s seconds. Keep only the columns that you need, and "
    "save each file as CSV. The command “baserate estimate” has no limits.",
    seconds=SECONDS,
)
_FAILED = N_(
    "A file cannot be read. It may be damaged, too large, or protected by a password. Save its "
    "table as CSV, and choose that file."
)


class Task(NamedTuple):
    """A side that has no file in the folder is pasted."""

    pastes: Mapping[str, str]  # by LABELLED and NEW
    rows: Axis | None
    answers: Mapping[str, str]
    level: float
    wants_probabilities: bool


class Outcome(NamedTuple):
    """Counts wait in the reading until they are confirmed. Scores have a report at once."""

    reading: Reading
    questions: list[Question]
    report: ClassifierReport | None = None
    probabilities: bytes = b""


def read_elsewhere(task: Task, uploads: Mapping[str, IO[bytes]]) -> Outcome:
    with TemporaryDirectory() as folder:
        for entry, upload in uploads.items():
            with Path(folder, entry).open("wb") as file:
                shutil.copyfileobj(upload, file)
        try:
            process = subprocess.run(
                [sys.executable, "-m", "app.estimate.sources", folder],
                input=pickle.dumps((language.get(), task)),
                capture_output=True,
                cwd=_PACKAGE_FOLDER,
                env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},  # each thread reserves memory
                timeout=SECONDS,
                check=True,
            )
        except subprocess.SubprocessError as error:
            cause = _TOO_SLOW if isinstance(error, subprocess.TimeoutExpired) else _FAILED
            return Outcome(Reading(None, (), next(iter(uploads), LABELLED), Unreadable(cause)), [])
        outcome: Outcome = pickle.loads(process.stdout)
        written = Path(folder, PROBABILITIES)
        return outcome._replace(probabilities=written.read_bytes()) if written.exists() else outcome

"""Count a file in another process, so that it takes neither the server's time nor its memory."""

import csv
import os
import pickle
import subprocess
import sys
from collections.abc import Mapping, Sequence
from json import dumps, loads
from pathlib import Path
from typing import IO

from app.estimate.reading.class_names import Axis
from app.estimate.reading.predictions import MAX_BYTES
from app.estimate.reading.predictions.counting import FileCounts, count_file
from app.estimate.reading.questions import Question, Questions
from app.parsing.numerals import Unreadable
from app.parsing.workbook_process import limit_memory

SECONDS = 60
_PACKAGE_FOLDER = Path(__file__).parents[4]
_TOO_SLOW = (
    f"This file was not read within {SECONDS} seconds. Keep only the columns that you need, and "
    "save it as CSV."
)
_FAILED = (
    "This file cannot be read. It may be damaged, too large, or protected by a password. Save its "
    "table as CSV, and choose that file."
)

# The counts or the reason for none, and the questions that came up on the way.
Outcome = tuple[FileCounts | Unreadable, list[Question]]


def count_upload(
    upload: IO[bytes], axes: Sequence[Axis], file: str, answers: Mapping[str, str]
) -> Outcome:
    """As `count_file`. The upload must be a real file, which the other process reads itself."""
    command = [sys.executable, "-m", __name__, dumps([axes, file, answers])]
    upload.seek(0)
    try:
        process = subprocess.run(
            command,
            stdin=upload,
            capture_output=True,
            cwd=_PACKAGE_FOLDER,
            timeout=SECONDS,
            check=True,
        )
    except subprocess.TimeoutExpired:
        return Unreadable(_TOO_SLOW), []
    except subprocess.CalledProcessError:
        return Unreadable(_FAILED), []
    outcome: Outcome = pickle.loads(process.stdout)
    return outcome


def _main(axes: Sequence[Axis], file: str, answers: dict[str, str]) -> None:
    limit_memory()
    if sys.platform != "win32":
        os.nice(5)
    csv.field_size_limit(MAX_BYTES)  # another column may hold whole documents
    questions = Questions(answers)
    outcome: FileCounts | Unreadable
    try:
        outcome = count_file(sys.stdin.buffer.read(), axes, file, questions)
    except Unreadable as cause:
        outcome = cause
    pickle.dump((outcome, questions.asked), sys.stdout.buffer)


if __name__ == "__main__":
    _main(*loads(sys.argv[1]))

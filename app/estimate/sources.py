"""The program that process.py runs. Each side of its data has either cases or counts."""

import csv
import io
import json
import os
import pickle
import sys
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path
from typing import IO

from app.estimate.outputs import probabilities_csv
from app.estimate.process import PROBABILITIES, Outcome, Task
from app.estimate.reading.class_names import MOST_CLASSES
from app.estimate.reading.count_table import LABELLED, NEW, Reading, written_left_out
from app.estimate.reading.pasted.lines import MAX_CHARACTERS
from app.estimate.reading.pasted.matrix import read_matrix
from app.estimate.reading.pasted.reading import MATRIX, read_pastes
from app.estimate.reading.pasted.refusals import may_be_cases
from app.estimate.reading.predictions import MAX_BYTES, MAX_LINES
from app.estimate.reading.predictions.reading import ENTRIES, ScoreReading, count_file, read_files
from app.estimate.reading.questions import Questions, Unanswered
from app.estimate.score_report import report_on
from app.i18n import ENGLISH, _, thousands, using
from app.parsing.numerals import Unreadable
from app.parsing.spreadsheets import opened_as_text
from app.parsing.workbook_process import limit_memory

_BLOCK = 1024**2
_MOST_BYTES_OF_COUNTS = 8 * MAX_CHARACTERS  # a line end in UTF-32 can take 8


def _has_too_many_lines(file: IO[bytes]) -> bool:
    ends = [(it.count(b"\n"), it.count(b"\r")) for it in iter(lambda: file.read(_BLOCK), b"")]
    return any(sum(counts) > MAX_LINES + 1 for counts in zip(*ends, strict=True))


def _pasted_cases(task: Task, files: Mapping[str, IO[bytes]]) -> dict[str, IO[bytes]]:
    """A wide matrix or a table of pairs is long too, so the reader of counts is asked first."""
    sides = [it for it in ENTRIES if it not in files and may_be_cases(task.pastes[it])]
    if LABELLED in sides:
        counts = read_pastes(task.pastes[LABELLED], "states", "", Questions())
        if counts.entry != MATRIX or isinstance(counts.error, Unanswered):
            sides.remove(LABELLED)
    return {entry: io.BytesIO(task.pastes[entry].encode(errors="replace")) for entry in sides}


def _short_text(file: IO[bytes]) -> str:
    """Empty for a workbook, and for anything that is too long to be a paste of counts."""
    if file.seek(0, os.SEEK_END) > _MOST_BYTES_OF_COUNTS:  # before a pass to guess its encoding
        return ""
    file.seek(0)
    with suppress(Unreadable):
        text, rest = opened_as_text(file, MAX_CHARACTERS)
        return "" if rest.read(1) or may_be_cases(text) else text
    return ""


def _is_a_matrix(text: str) -> bool:
    with suppress(Unreadable):
        cells = read_matrix(text, Questions()).cells
        return len(cells) == len(cells[0])
    return False


def _counts_in_files(task: Task, files: Mapping[str, IO[bytes]]) -> dict[str, str]:
    """A text file may hold counts just as they would be pasted."""
    matrix = _short_text(files[LABELLED]) if LABELLED in files else task.pastes[LABELLED]
    if not files or not _is_a_matrix(matrix):
        return {}
    if NEW not in files or not (new := _short_text(files[NEW])):
        return {LABELLED: matrix}
    readings = (
        read_pastes(matrix, it, new, Questions(task.answers)) for it in ("states", "reports")
    )
    return {LABELLED: matrix} | ({} if all(it.error for it in readings) else {NEW: new})


def _with_one_file(task: Task, entry: str, file: IO[bytes], questions: Questions) -> Reading:
    """The file's counts are written out, and are then matched to the paste as another paste."""
    try:
        cases, left_out, notes = count_file(file, entry, questions)
    except Unreadable as error:
        return Reading(None, (), entry, error)
    pastes = dict(task.pastes)
    if entry == NEW:
        pastes[NEW] = json.dumps({label: count for (label,), count in cases.items()})
    else:
        rows = [("actual", "predicted", "count"), *((*pair, n) for pair, n in cases.items())]
        pastes[LABELLED] = "\n".join("\t".join(map(str, row)) for row in rows)
    reading = read_pastes(pastes[LABELLED], task.rows, pastes[NEW], questions)
    left_outs = written_left_out([left_out * (entry == each) for each in ENTRIES])
    table = reading.table and replace(reading.table, left_out=left_outs)
    return reading._replace(table=table, notes=[*notes, *reading.notes])


def _read(task: Task, files: dict[str, IO[bytes]], questions: Questions) -> Reading | ScoreReading:
    for entry in filter(lambda entry: _has_too_many_lines(files[entry]), files):
        cause = _(
            "This file has too many lines. The limit is %(limit)s.", limit=thousands(MAX_LINES)
        )
        return Reading(None, (), entry, Unreadable(cause))
    with using(ENGLISH):  # a question about a decimal comma is no sign that these are counts
        counts = _counts_in_files(task, files)
        task = task._replace(pastes={**task.pastes, **counts})
        files = {entry: file for entry, file in files.items() if entry not in counts}
        files |= _pasted_cases(task, files)
    if not files:
        return read_pastes(task.pastes[LABELLED], task.rows, task.pastes[NEW], questions)
    if list(files) == [LABELLED] and not task.pastes[NEW].strip():
        return Reading(None, (), NEW, Unreadable(_("Give the new cases too.")))
    if len(files) == 1:
        return _with_one_file(task, *files.popitem(), questions)
    reading = read_files(files, questions)
    if isinstance(reading, Reading) and reading.table and len(reading.table.names) > MOST_CLASSES:
        cause = _(
            "There are %(classes)s classes, and this page has room for the counts of %(limit)s. "
            "Give scores, or use the command “baserate estimate”.",
            classes=len(reading.table.names),
            limit=MOST_CLASSES,
        )
        return Reading(None, (), LABELLED, Unreadable(cause))
    return reading


def outcome_of(task: Task, folder: Path) -> Outcome:
    questions = Questions(task.answers)
    with ExitStack() as stack:
        paths = filter(Path.exists, map(folder.joinpath, ENTRIES))
        files: dict[str, IO[bytes]] = {it.name: stack.enter_context(it.open("rb")) for it in paths}
        found = _read(task, files, questions)
    if isinstance(found, Reading):
        return Outcome(found, questions.asked)
    report = report_on(found.names, found.scores, task.level, left_out=found.left_out)
    if task.wants_probabilities and report.uses_scores:
        corrected = found.scores.corrected(report.mix)
        with (folder / PROBABILITIES).open("wb") as file:
            file.writelines(probabilities_csv(found.names, found.lines, corrected))
    _ready = report.rows, report.warnings, report.estimate.shift  # so that the server need not wait
    return Outcome(Reading(None, found.notes), questions.asked, report)


if __name__ == "__main__":
    limit_memory()
    if sys.platform != "win32":
        os.nice(5)
    csv.field_size_limit(MAX_BYTES)  # another column may hold whole documents
    page_language, given = pickle.load(sys.stdin.buffer)
    with using(page_language):
        pickle.dump(outcome_of(given, Path(sys.argv[1])), sys.stdout.buffer)

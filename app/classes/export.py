"""A class's results as CSV that a spreadsheet opens without reinterpreting it."""

import csv
import io
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import UTC, datetime

from app.classes import plan as syllabus
from app.classes.classroom import Classroom, Member
from app.classes.progress import UNTOUCHED, Entry, Work, task_names
from app.engine.activity import State
from app.workshop.guide import CONCLUSION

Row = Sequence[str | int]
LONGEST_DATE = 40


def as_text(cell: str) -> str:
    """Put an apostrophe before whatever could be read as a number, date, formula or truth value."""
    may_be_date = len(cell) <= LONGEST_DATE and any(char.isdigit() for char in cell)
    word = cell[:1].isalpha() and not may_be_date and cell.strip().lower() not in ("true", "false")
    return cell if word or not cell else f"'{cell}"


def to_csv(rows: Iterable[Row]) -> bytes:
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel guesses the encoding


def student_rows(
    room: Classroom,
    students: Sequence[Member],
    work: Sequence[Work],
    entries: Sequence[Entry],
    conclusions: Mapping[str, State],
) -> Iterator[Row]:
    records = {(each.learner, each.activity): each for each in work}
    firsts: dict[tuple[str, str], dict[str, str]] = defaultdict(dict)
    for entry in entries:
        if entry.is_attempt:
            firsts[entry.learner, entry.activity].setdefault(entry.question, entry.typed)
    worked_on = {each.activity for each in work}
    pages = [
        (id, name, tasks)
        for id, name in syllabus.pages(room.extras, withdrawn_too=True).items()
        if (id in room.pages or id in worked_on) and (tasks := task_names(room.activity(id)))
    ]
    columns = ("status", "tasks done", "attempts", "wrong", "hints", "first answers")
    yield [
        "Number",
        "Name",
        *(f"{name}: {column}" for _, name, _ in pages for column in columns),
        *(title for title, _ in CONCLUSION.parts.values()),
    ]
    for student in students:
        row: list[str | int] = [student.number, as_text(student.name)]
        for id, _, tasks in pages:
            row += _page_cells(records.get((student.id, id), UNTOUCHED), tasks)
            row.append(as_text("; ".join(map(" = ".join, firsts[student.id, id].items()))))
        written = conclusions.get(student.id, {})
        yield row + [as_text(written.get(part, "")) for part in CONCLUSION.parts]


def _page_cells(work: Work, tasks: Sequence[str]) -> list[str | int]:
    done = "; ".join(task for number, task in enumerate(tasks) if work.has_done(number))
    return [work.status(), done, work.attempts, work.wrong, work.hints]


def attempt_rows(
    room: Classroom, students: Sequence[Member], entries: Sequence[Entry]
) -> Iterator[Row]:
    names = syllabus.pages(room.extras, withdrawn_too=True)
    by_id = {student.id: student for student in students}
    yield [
        *("Number", "Name", "Time (UTC)", "Page", "Problem", "Question", "Attempt", "Typed"),
        *("Read as", "Verdict", "Possible mistakes", "After reveal"),
    ]
    counts: dict[tuple[str, ...], int] = defaultdict(int)
    for entry in entries:
        if not entry.is_attempt or not (student := by_id.get(entry.learner)):
            continue
        key = (entry.learner, entry.activity, entry.problem, entry.question)
        counts[key] += 1
        yield [
            student.number,
            as_text(student.name),
            f"{datetime.fromtimestamp(entry.at, UTC):%Y-%m-%d %H:%M:%S}",
            names[entry.activity],
            as_text(entry.problem),
            entry.question,
            counts[key],
            as_text(entry.typed),
            as_text(entry.answer),
            entry.verdict,
            as_text("; ".join(entry.mistakes.splitlines())),
            "yes" if entry.after_reveal else "no",
        ]

"""A class's results, as the rows of its exports."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import UTC, datetime
from decimal import Decimal
from fractions import Fraction

from app.courses.assignment import Assignment, Member
from app.courses.grading.history import RecordedChange, What
from app.courses.grading.scoring import Score
from app.courses.grading.times import as_entry
from app.courses.grading.writing import NO_MARK, Mark
from app.courses.live.votes import Ballot
from app.courses.plans.page import LETTERS, Page
from app.courses.reports.progress import NO_WORK, Work, mistakes_label, question_label
from app.courses.roster.entry import RosterEntry
from app.display.points import plain_points
from app.display.spreadsheet import Row, as_name, as_text
from app.engine.problem_id import describe_problem
from app.engine.record import VOTE, Entry
from app.engine.snapshot import Task
from app.learn.practice.rules import page_of


def student_rows(
    assignment: Assignment,
    students: Sequence[Member],
    work: Sequence[Work],
    entries: Sequence[Entry],
    texts: Mapping[str, Mapping[str, Mapping[str, str]]],
    marks: Mapping[tuple[str, str], Mark],
    scores: Mapping[str, Score],
) -> Iterator[Row]:
    """`texts` are by page and learner, and `marks` by learner and page."""
    totals = {(each.learner, each.activity): each for each in work}
    first_answers = _first_answers(_with_letters(assignment, entries))
    pages = _exported_pages(assignment, work)
    marked = [page for page in pages if page.written_parts]
    columns = ("status", "tasks done", "attempts", "wrong", "hints", "first answers", "task ids")
    yield [
        "Number",
        "Name",
        *(("Score", "Out of") if assignment.policy.is_on else ()),
        *(f"{page.name}: {column}" for page in pages for column in columns),
        *(heading for page in pages for heading in page.kind.text_cells(page, {})),
        *(f"{page.name}: mark" for page in marked),
    ]
    for student in students:
        row: list[str | int | Decimal] = [student.number, as_name(student.name)]
        if score := scores.get(student.id):
            row += [_number(score.points), _number(score.possible)]
        for page in pages:
            key = (student.id, page.id)
            row += _page_cells(totals.get(key, NO_WORK), page.tasks, first_answers.get(key, []))
        for page in pages:
            state = texts.get(page.id, {}).get(student.id, {})
            row += map(as_text, page.kind.text_cells(page, state).values())
        levels = (
            assignment.policy.level(it.id, marks.get((student.id, it.id), NO_MARK).value)
            for it in marked
        )
        yield row + [as_text(level.name) if level else "" for level in levels]


def _number(points: Fraction) -> Decimal:
    return Decimal(plain_points(points))


def score_rows(
    assignment: Assignment,
    students: Sequence[Member],
    scores: Mapping[str, Score],
    entry_of: Mapping[str, RosterEntry],
) -> Iterator[Row]:
    """Each page's points. This file is for people, and the gradebook file is for a platform."""
    policy = assignment.policy
    pages = [it for it in assignment.plan.scored_pages if it.id in policy.points]
    yield [
        *("Number", "Name", "Listed name", "Listed id", "Score", "Out of", "Sum of the pages"),
        *("Late", "Waiting to be marked", "Overridden", "Extension"),
        *(page.name for page in pages),
    ]
    for student in students:
        score, entry = scores[student.id], entry_of.get(student.enrollment_id)
        yield [
            student.number,
            as_name(student.name),
            as_name(entry.name) if entry else "",
            as_text(entry.first_id) if entry else "",
            _number(score.points),
            _number(score.possible),
            _number(score.from_pages),
            *(
                "yes" if it else "no"
                for it in (score.is_late, score.awaits_mark, score.is_overridden)
            ),
            as_entry(student.extension, policy.zone).replace("T", " "),
            *(_number(each.points) for each in score.pages),
        ]


def _exported_pages(assignment: Assignment, work: Sequence[Work]) -> list[Page]:
    """Those that have tasks. A withdrawn page must have work, too."""
    wanted = {*assignment.pages, *(each.activity for each in work)}
    return [page for page in assignment.plan.pages_ever if page.id in wanted and page.tasks]


def _with_letters(assignment: Assignment, entries: Iterable[Entry]) -> Iterator[Entry]:
    """An answer to an instructor's choice is given as the letter that the choice has now."""
    pages = assignment.plan.pages_ever
    letters = {page.id: dict(zip(page.choices, LETTERS, strict=False)) for page in pages}
    for entry in entries:
        letter = letters.get(entry.activity, {}).get(entry.answer)
        yield entry._replace(answer=letter, typed=letter) if letter else entry


def _first_answers(entries: Iterable[Entry]) -> dict[tuple[str, str], list[Entry]]:
    """For each learner and page, the first answer to each question."""
    firsts: dict[tuple[str, str], list[Entry]] = defaultdict(list)
    seen = set()
    for entry in entries:
        key = (entry.learner, entry.activity, entry.question, entry.other_problem)
        if entry.is_answer and key not in seen:
            seen.add(key)
            firsts[entry.learner, page_of(entry.activity)].append(entry)
    return firsts


def _page_cells(work: Work, tasks: Sequence[Task], first_answers: Sequence[Entry]) -> Row:
    finished = [task for task in tasks if work.has_done(task.id)]
    done = "; ".join(task.text for task in finished)
    firsts = "; ".join(
        f"{question_label(entry.question, entry.other_problem)} = {entry.typed}"
        for entry in first_answers
    )
    ids = " ".join(task.id for task in finished)
    return [work.status(), done, work.attempts, work.wrong, work.hints, as_text(firsts), ids]


def attempt_rows(
    assignment: Assignment, students: Sequence[Member], entries: Sequence[Entry]
) -> Iterator[Row]:
    names = assignment.pages_ever
    by_id = {student.id: student for student in students}
    yield [
        *("Number", "Name", "Time (UTC)", "Page", "Problem", "Question", "Attempt", "Typed"),
        *("Read as", "Verdict", "Possible mistakes", "After reveal"),
        *("Page id", "Problem id", "Question id", "Choice id", "Mistake ids", "Idea id"),
    ]
    counts: dict[tuple[str, ...], int] = defaultdict(int)
    for stored, entry in zip(entries, _with_letters(assignment, entries), strict=True):
        if not entry.is_answer or not (student := by_id.get(entry.learner)):
            continue
        key = (entry.learner, entry.activity, entry.problem, entry.question)
        counts[key] += 1
        yield [
            student.number,
            as_name(student.name),
            _time(entry.at),
            names[page_of(entry.activity)],
            as_text(describe_problem(entry.problem)),
            question_label(entry.question, entry.other_problem),
            counts[key],
            as_text(entry.typed),
            as_text(entry.answer),
            entry.verdict,
            as_text(mistakes_label(entry)),
            "yes" if entry.after_reveal else "no",
            *(page_of(entry.activity), entry.problem, entry.question),
            _choice_id(assignment, page_of(entry.activity), stored.answer),
            entry.mistakes,
            entry.idea,
        ]


def vote_rows(
    assignment: Assignment, students: Sequence[Member], ballots: Sequence[Ballot]
) -> Iterator[Row]:
    by_id = {student.id: student for student in students}
    asked = {page: assignment.activity(page).room_questions for page in {it.page for it in ballots}}
    yield [
        *("Number", "Name", "Time (UTC)", "Page", "Question", "Round", "Answer", "Verdict"),
        *("Page id", "Question id", "Choice id"),
    ]
    for ballot in ballots:
        if student := by_id.get(ballot.learner):
            question = asked[ballot.page][ballot.question]
            yield [
                student.number,
                as_name(student.name),
                _time(ballot.at),
                assignment.pages_ever[ballot.page],
                as_text(question.prompt),
                ballot.round,
                as_text(question.wording(ballot.typed)),
                VOTE if question.is_prediction else question.verdict(ballot.typed),
                *(ballot.page, ballot.question, _choice_id(assignment, ballot.page, ballot.typed)),
            ]


def change_rows(
    assignments: Sequence[Assignment], changes: Sequence[RecordedChange]
) -> Iterator[Row]:
    """Who changed a grade, and when."""
    by_id = {each.id: each for each in assignments}
    yield [
        "Time (UTC)",
        "Changed by",
        "Number",
        "Name",
        "Assignment",
        "What",
        "Page id",
        "Before",
        "After",
    ]
    for assignment_id, number, name, staff_name, at, (what, page, before, after) in changes:
        who = (as_name(staff_name), number, as_name(name), as_name(by_id[assignment_id].title))
        values = (
            Decimal(it) if it and what == What.POINTS else as_text(it) for it in (before, after)
        )
        yield [_time(at), *who, what, page, *values]


def _choice_id(assignment: Assignment, page: str, answer: str) -> str:
    return answer if answer in assignment.plan.page(page).choices else ""


def _time(at: float) -> str:
    return f"{datetime.fromtimestamp(at, UTC):%Y-%m-%d %H:%M:%S}"

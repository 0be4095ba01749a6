from contextlib import suppress
from typing import NamedTuple

from app.engine.entries import Invalid
from app.estimate.count_grid import read_counts
from app.estimate.reading.count_table import CountTable
from app.estimate.reading.pasted.reading import REPORTS, read_pastes
from app.estimate.reading.questions import Questions
from app.parsing.numerals import Unreadable


class Read(NamedTuple):
    counts: tuple
    names: tuple
    deployment: tuple
    notes: list


def read(matrix, reports=None, rows="states", questions=None):
    """Without `reports`, only the matrix is read. Raises Unreadable, even for one bad cell."""
    table, notes, entry, error = read_pastes(matrix, rows, reports or "", questions or Questions())
    if reports is None and entry == REPORTS:
        table = CountTable(table.names, table.by_state, ("1",) * len(table.names))
    elif error:
        raise error
    try:
        names, counts = read_counts(table)
    except Invalid as invalid:
        raise Unreadable(str(invalid)) from invalid
    return Read(counts.by_state, names, counts.reports, notes)


def answering(read_with, *choices):
    """Answer each question as it comes up, with the one option that holds the next choice."""
    answers = {}
    for choice in choices:
        questions = Questions(answers)
        with suppress(Unreadable):
            read_with(questions)
        question = next(each for each in questions.asked if each.chosen is None)
        (number,) = (n for n, option in enumerate(question.options) if choice in option)
        answers[question.id] = str(number)
    return read_with(Questions(answers))

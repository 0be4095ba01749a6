"""Read JSON as rows, and take the class from a cell that a pipeline has printed."""

import ast
import json
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import chain, islice
from typing import Self

from app.estimate.reading.pasted.cells import NUMPY_SCALAR
from app.estimate.reading.predictions.numbers import scores_listed
from app.i18n import N_, _, thousands
from app.parsing.delimited import lines_of
from app.parsing.numerals import Unreadable

_STARTS_A_RECORD = re.compile(r"""[\[\s]*\{\s*["']""")
_CHOICE = "predicted label"
_NOT_RECORDS = N_(
    'This JSON is not a list of records. Save one record for each case, such as {"label": "cat", '
    '"prediction": "dog"}. In pandas, use to_json(orient="records", lines=True).'
)


def starts_a_record(text: str) -> bool:
    return bool(_STARTS_A_RECORD.match(text))


def _value(text: str) -> object:
    """What JSON or Python's repr has written, or None. Python's parser is ten times slower."""
    with suppress(ValueError, RecursionError):
        return json.loads(text if '"' in text or "\\" in text else text.replace("'", '"'))
    with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        return ast.literal_eval(NUMPY_SCALAR.sub(r"\1", text.strip()))
    return None


def _top_record(value: object) -> object:
    """A pipeline gives one record, or a list of them in which the highest score is the choice."""
    while isinstance(value, list) and len(value) == 1:
        value = value[0]
    with suppress(KeyError, TypeError, ValueError):
        if isinstance(value, dict) and "labels" in value:  # as a zero-shot pipeline gives them
            pairs = zip(value["labels"], value["scores"], strict=True)
            return {**value, _CHOICE: max(pairs, key=lambda pair: float(pair[1]))[0]}
        if isinstance(value, list) and len({each["label"] for each in value}) == len(value):
            scores = [float(each["score"]) for each in value]
            # Scores that add up to more belong to several cases, or to several labels at once.
            return value[scores.index(max(scores))] if sum(scores) < 1.02 else value
    return value


class _WithScores(str):
    """A cell's text, which also keeps the scores that it was made from."""

    scores: Mapping[str, object]

    def __new__(cls, value: object, scores: Mapping[str, object]) -> Self:
        cell = super().__new__(cls, value)
        cell.scores = scores
        return cell


def _named_scores(value: object) -> Mapping[str, object]:
    """From {"cat": 0.9, "dog": 0.1}, or from a pipeline's list of labels with their scores."""
    while isinstance(value, list) and len(value) == 1:
        value = value[0]
    with suppress(KeyError, TypeError):
        if isinstance(value, list):
            value = {each["label"]: each["score"] for each in value}
        if isinstance(value, dict) and "label" not in value:
            are_numbers = all(isinstance(it, int | float) for it in value.values())
            return {str(name): it for name, it in value.items()} if are_numbers else {}
    return {}


def _cell(value: object) -> object:
    if isinstance(value, list | dict):
        scores, record = _named_scores(value), _top_record(value)
        value = (
            record.get(_CHOICE, record.get("label", value)) if isinstance(record, dict) else record
        )
        if scores:
            return _WithScores(value, scores)
    return "" if value is None else str(value) if isinstance(value, list | dict) else value


def scores_in(cell: object) -> Mapping[str, object]:
    """The scores of a cell that holds one for each class, by their names or their places."""
    if isinstance(cell, str) and (listed := scores_listed(cell)):
        return {str(n): score for n, score in enumerate(listed)}
    return found.scores if isinstance(found := label_in(cell), _WithScores) else {}


def label_in(cell: object) -> object:
    """The class in a cell such as [{'label': 'cat', 'score': 0.9}]. Other cells stay the same."""
    if type(cell) is str and starts_a_record(cell) and (value := _value(cell)):
        return _cell(value)
    return cell


def list_rows(text: str) -> Iterator[list[object]] | None:
    """For one list of classes or of rows, or a list on each line. None for any other text."""
    if not re.match(r"\s*\[", text):
        return None
    if isinstance(whole := _value(text) if _is_one_value(text) else None, list):
        return (
            list(map(_cell, it)) if isinstance(it, list | tuple) else [_cell(it)] for it in whole
        )
    if not isinstance(_value(next(filter(str.strip, lines_of(text)))), list):
        return None
    return (_list_row(line, number) for number, line in enumerate(lines_of(text), 1))


def _list_row(line: str, number: int) -> list[object]:
    if not isinstance(row := _value(line) if line.strip() else [], list):
        raise Unreadable(_("Line %(line)s is not a JSON list.", line=thousands(number)))
    return list(map(_cell, row))


def _records(text: str) -> Iterator[dict[object, object]]:
    if isinstance(whole := _value(text) if _is_one_value(text) else None, list):
        values: Iterator[object] = iter(whole)
    else:
        values = (_value(line) if line.strip() else {} for line in lines_of(text))
    for number, value in enumerate(values, 1):
        if not isinstance(record := _top_record(value), dict):
            raise Unreadable(
                _NOT_RECORDS
                if whole or number == 1
                else _("Line %(line)s is not a JSON record.", line=thousands(number))
            )
        yield record


def _is_one_value(text: str) -> bool:
    return not re.search(r"[\]}]\s*[\r\n]\s*[\[{]", text)


def record_rows(text: str, sample_size: int) -> tuple[list[str], Iterator[list[object]]]:
    """The names in the first records, and each record's values under those names."""
    records = _records(text)
    start = list(islice(records, sample_size))
    names = list(dict.fromkeys(chain(*start)))
    if len(list(filter(None, start))) == 1 and any(
        isinstance(value, list | dict) for record in start for value in record.values()
    ):
        raise Unreadable(_NOT_RECORDS)
    rows = ([_cell(it.get(name)) for name in names] if it else [] for it in chain(start, records))
    return list(map(str, names)), rows

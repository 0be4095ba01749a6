"""Babel's extractor for Python, which also expands each `phrase` into whole sentences."""

import ast
from collections.abc import Iterator, Sequence
from io import BytesIO
from itertools import product
from pathlib import Path
from typing import IO, Any

from babel.messages.extract import extract_python

from app.learn import scenarios
from app.learn.scenarios import Phrase, Scenario, capitalised, phrase

# A line, the function whose arguments these would be, the arguments, and notes for translators.
Found = tuple[int, Any, Any, Any]

_TAG = "Translators:"
_LABELS_NOTE = (
    "The quoted values are an instructor's names for a state or a result, in any language. Keep "
    "them in quotes, and make no word agree with them."
)
_SHARED_NOTE = "This is said of all of these, so no word may agree with just one: {}."
_COUNT_NOTE = "A count may be 1, a fraction, or “about 12”."
_COUNTS = ("%(flagged)s", "%(count)s", "%(part)s")


def extract(file: IO[bytes], *settings: Any, **options: Any) -> Iterator[Found]:
    source = file.read()
    yield from extract_python(BytesIO(source), *settings, **options)
    path = Path(getattr(file, "name", "")).resolve()
    if path == Path(scenarios.__file__).resolve():
        yield from _labels()
    elif b"phrase(" in source and path != Path(__file__).resolve():
        yield from _phrases(source.decode())


def _phrases(source: str) -> Iterator[Found]:
    lines = source.splitlines()
    for call in ast.walk(ast.parse(source)):
        if isinstance(call, ast.Call) and ast.unparse(call.func) == "phrase":
            group = getattr(scenarios, ast.unparse(call.args[0]))
            texts = (*call.args[1:], *(each.value for each in call.keywords))
            text = phrase(group, *map(ast.literal_eval, texts))
            comment = lines[call.lineno - 2].partition(f"# {_TAG} ")[2]
            for message, notes in _expanded(group, text):
                tagged = [f"{_TAG} {note}" for note in (comment, *notes) if note]
                yield call.lineno, "_", message, tagged


def _expanded(group: Sequence[Scenario], text: Phrase) -> Iterator[tuple[str, list[str]]]:
    for scenario in group:
        message, notes = scenario.message(text), []
        cases = sorted({it.cases or "cases" for it in group if it.message(text) == message})
        if "“%(" in message:
            notes.append(_LABELS_NOTE)
        elif len(cases) > 1:
            notes.append(_SHARED_NOTE.format(", ".join(cases)))
        if any(count in message for count in _COUNTS):
            notes.append(_COUNT_NOTE)
        yield message, notes


def _labels() -> Iterator[Found]:
    """What `Scenario.word` and `Scenario.name` are asked for."""
    slots = ("s", "n", "positive", "cases", "negative")
    labels = (
        (scenarios.ON_BOARD, slots[:2], str),
        (scenarios.ON_FREE_BOARD, ["positive"], str),
        ([scenarios.INSPECTION], ["cases"], str),
        (scenarios.DIAGNOSTIC, slots, str),
        (scenarios.ON_BOARD, slots, capitalised),
    )
    for group, used, write in labels:
        for scenario, slot in product(group, used):
            if not scenario.is_own:
                yield 1, "pgettext", (scenario.label_context, write(getattr(scenario, slot))), []

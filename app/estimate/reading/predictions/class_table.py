"""From two files' counted cases to one table, in which everything has been matched by name."""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from itertools import compress

from app.estimate.reading.class_names import (
    ask_places,
    is_numeral,
    key,
    listed,
    places,
    sort_key,
    spelling,
)
from app.estimate.reading.count_table import LABELLED, NEW, CountTable, Reading, written_left_out
from app.estimate.reading.predictions import MOST_CLASSES
from app.estimate.reading.predictions.counting import Case
from app.estimate.reading.predictions.numbers import is_fractional
from app.estimate.reading.questions import Questions, Unanswered
from app.i18n import N_, _, lazy, sentences, thousands
from app.parsing.characters import printable
from app.parsing.numerals import Unreadable

_MISSING = {"", "#N/A", "<NA>"}
_MAY_BE_MISSING = {"na", "n/a", "nan", "null", "?", "\\n"}  # Weka writes ?, and databases \N
_LOOK_LIKE_SCORES = {
    LABELLED: N_(
        "The predictions in the labelled file include %(labels)s. These look like scores, but the "
        "first rows of that column hold only classes. Give only scores in it, or only classes."
    ),
    NEW: N_(
        "The predictions in the new file include %(labels)s. These look like scores, but the first "
        "rows of that column hold only classes. Give only scores in it, or only classes."
    ),
}
_OTHER_NAMES = {
    LABELLED: N_(
        "The predictions in the labelled file are %(labels)s, but the true classes are %(names)s."
    ),
    NEW: N_("The predictions in the new file are %(labels)s, but the true classes are %(names)s."),
}


def combined(labelled: Counter[Case], new: Counter[Case], questions: Questions) -> Reading:
    entry = LABELLED
    try:
        missing = marks_of_no_class([*labelled, *new], questions)
        pairs = with_classes(labelled, missing, questions)
        names = _sorted(true for true, _ in pairs)
        reports = _sorted(predicted for _, predicted in pairs)
        place_of = _placed(reports, names, LABELLED, questions)
        entry = NEW
        predictions = with_classes(new, missing, questions)
        labels = _sorted(label for (label,) in predictions)
        # The new predictions are likely to be written as the labelled ones were.
        if as_before := places(labels, reports):
            new_place_of = {
                it: place_of[reports[n]] for it, n in zip(labels, as_before, strict=True)
            }
        else:
            new_place_of = _placed(labels, names, NEW, questions)
    except Unreadable as error:
        return Reading(None, (), entry, error)
    cells = {(true, place_of[predicted]): count for (true, predicted), count in pairs.items()}
    deployment = {new_place_of[label]: count for (label,), count in predictions.items()}
    order = range(len(names))
    left_out = labelled.total() - pairs.total(), new.total() - predictions.total()
    table = CountTable(
        tuple(map(printable, names)),
        tuple(tuple(str(cells.get((true, n), 0)) for n in order) for true in names),
        tuple(str(deployment.get(n, 0)) for n in order),
        written_left_out(left_out),
    )
    sizes = {name: _labelled_cases(pairs, name) for name in names}
    return Reading(table, notes_on_cases(sizes, predictions.total(), left_out))


def notes_on_cases(labelled: dict[str, int], new: int, left_out: tuple[int, int]) -> list[str]:
    notes = [
        _(
            "Cases counted: %(labelled)s in the labelled file, and %(new)s in the new file.",
            labelled=thousands(sum(labelled.values())),
            new=thousands(new),
        )
    ]
    if any(left_out):
        notes.append(
            _(
                "Cases left out because a value is missing: %(labelled)s in the labelled file, and "
                "%(new)s in the new file.",
                labelled=thousands(left_out[0]),
                new=thousands(left_out[1]),
            )
        )
    if strays := [name for name, cases in labelled.items() if cases == 1]:
        notes.append(
            _(
                "Only one labelled case is truly %(names)s. If that is a typing error, remove the "
                "class.",
                names=listed(strays),
            )
        )
    return notes


def marks_of_no_class(cases: Iterable[Case], questions: Questions) -> set[str]:
    """NA may be North America, so it is asked about. A dash beside a plus is a class."""
    labels = {label for case in cases for label in case}
    dashes = set() if any("+" in label for label in labels) else {"-", "–", "—"}
    doubtful = sorted(it for it in labels if it.lower() in _MAY_BE_MISSING | dashes)
    texts = [N_("What does “%(label)s” mean in your files?", label=label) for label in doubtful]
    meanings = {
        N_("It is a class"): False,
        N_("The class is missing, so leave those cases out"): True,
    }
    answers = [questions.offer(text, meanings) for text in texts]
    if None in answers:
        raise Unanswered(texts[answers.index(None)])
    return {*_MISSING, *compress(doubtful, answers)}


def with_classes(cases: Counter[Case], missing: set[str], questions: Questions) -> Counter[Case]:
    kept = Counter({case: count for case, count in cases.items() if missing.isdisjoint(case)})
    if not kept.total():
        raise Unreadable(_("No row of this file has a class in each chosen column."))
    return _merged(kept, questions)


def _labelled_cases(pairs: Counter[Case], name: str) -> int:
    return sum(count for (true, _), count in pairs.items() if true == name)


def _sorted(labels: Iterable[str]) -> list[str]:
    return sorted(dict.fromkeys(labels), key=sort_key)


def _differ(spellings: list[str]) -> bool:
    """Whether these look different to a reader, and are not just ways to write one number."""
    forms = {unicodedata.normalize("NFKC", each) for each in spellings}
    return len(forms) > 1 and not all(map(is_numeral, forms))


def one_spelling(cases: Iterable[Case], questions: Questions) -> Callable[[int, str], str]:
    """A function that gives the class of a cell in some column.

    1 and 1.0 are one class. Yes and yes may be one, but A and a may be two letters.
    """
    groups: dict[object, list[str]] = defaultdict(list)
    for column, labels in enumerate(zip(*cases, strict=True)):
        for label in _sorted(labels):
            groups[column, spelling(label)].append(label)
    doubtful = [it for it in groups.values() if _differ(it)]
    merges_words = bool(doubtful) and questions.ask(
        N_(
            "Some names differ only in their capitals or punctuation, such as %(names)s. Are such "
            "names one class?",
            names=listed(doubtful[0]),
        ),
        {N_("Yes, count them together"): True, N_("No, they are different classes"): False},
    )

    def name(column: int, label: str) -> str:
        group = groups[column, spelling(label)]
        if group in doubtful and not merges_words:
            return label
        return "".join(key(label)) if is_numeral(label) else group[0]

    return name


def _merged(cases: Counter[Case], questions: Questions) -> Counter[Case]:
    name = one_spelling(cases, questions)
    merged: Counter[Case] = Counter()
    for case, count in cases.items():
        merged[tuple(name(column, label) for column, label in enumerate(case))] += count
    return merged


def _placed(
    labels: list[str], names: list[str], entry: str, questions: Questions
) -> dict[str, int]:
    """Where each label stands among the names. A class that they lack is added to them."""
    scores = [label for label in labels if is_fractional(label) and label not in names]
    if scores and len(labels) > len(names):
        raise Unreadable(_(_LOOK_LIKE_SCORES[entry], labels=listed(scores[:3])))
    if (order := places(labels, names)) is None and (known := places(names, labels)):
        order = [known.index(n) if n in known else -1 for n in range(len(labels))]
        for n in (n for n, place in enumerate(order) if place < 0):
            order[n] = len(names)
            names.append(labels[n])
    if max(len(names), len(labels)) > MOST_CLASSES:
        longer = max(names, labels, key=len)
        raise Unreadable(
            _(
                "There are %(classes)s classes, and the limit is %(limit)s. They are %(names)s.",
                classes=len(longer),
                limit=MOST_CLASSES,
                names=listed(longer, 25),
            )
        )
    if order is None:
        text = N_(_OTHER_NAMES[entry], labels=listed(labels), names=listed(names))
        if len(labels) > len(names):
            raise Unreadable(sentences(text, _("Check that the right columns are chosen.")))
        question = lazy(sentences, text, N_("Which is which?"))
        order = list(ask_places(labels, names, questions, question, ""))
    return dict(zip(labels, order, strict=True))

"""Count the cases of a file whose predictions are classes."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from app.estimate.reading.class_names import listed
from app.estimate.reading.pasted.cells import count_in, has_point_for_thousands
from app.estimate.reading.predictions import MOST_CLASSES
from app.estimate.reading.predictions.case_file import RULE, TOTAL, CaseFile, text_of
from app.estimate.reading.predictions.columns import Columns
from app.estimate.reading.predictions.sample import says_prediction
from app.i18n import _, thousands
from app.parsing.numerals import Unreadable

_MOST_KINDS = 2 * MOST_CLASSES**2

Case = tuple[str, ...]  # the true class if there is one, and the prediction


def count_cases(file: CaseFile, chosen: Columns) -> Counter[Case]:
    """With those that have no class."""
    columns = [n for n in (chosen.truth, *chosen.predictions) if n is not None]

    @lru_cache(maxsize=_MOST_KINDS, typed=True)  # so that each spelling is cleaned only once
    def case_of(first: object, last: object) -> Case:
        return (text_of(first), text_of(last))[: len(columns)]

    cases: Counter[Case] = Counter()
    first_cell: object = ""
    weight = chosen.weight
    for line, row in file.rows(columns):
        case = case_of(row[columns[0]], row[columns[-1]])
        count = 1 if weight is None else weight_in(row[weight], line)
        cases[case] += count
        first_cell = row[0]
        if len(cases) > _MOST_KINDS:
            break  # it is refused below
    # A class that is called “Total” would have come before, unless each has one line.
    if TOTAL.fullmatch(text_of(first_cell)) and (
        cases[case] == count if weight is None else 2 * count == cases.total()
    ):
        cases -= Counter({case: count})
        file.skipped["totals"] = 1
    require_few_classes(cases, columns)
    headings = tuple(map(file.sample.heading, columns))
    if says_prediction(headings[-1]):  # files that were joined repeat their headings
        file.skipped["headings"] = cases.pop(headings, 0)
    file.skipped["rule"] = sum(cases.pop(it) for it in list(cases) if all(map(RULE.fullmatch, it)))
    if weight is None and (empty := file.take_empty_cases()):
        cases[("",) * len(columns)] += empty
    return cases


def weight_in(cell: object, line: int) -> int:
    if has_point_for_thousands(text := text_of(cell)):
        raise Unreadable(
            _(
                "Line %(line)s has “%(cell)s”, whose point could be for thousands or for decimals. "
                "Write the counts with no point.",
                line=thousands(line),
                cell=text,
            )
        )
    if (count := count_in(text)) is None:
        raise Unreadable(
            _(
                "Line %(line)s has “%(cell)s” where a count should be.",
                line=thousands(line),
                cell=text[:20],
            )
        )
    return count


def require_few_classes(cases: Counter[Case], columns: Sequence[int]) -> None:
    """A class may have a few spellings, so the exact limit is checked after they are merged."""
    values = [list(dict.fromkeys(case[n] for case in cases)) for n in range(len(columns))]
    most = max(values, key=len)
    if len(cases) > _MOST_KINDS or len(most) > 3 * MOST_CLASSES:
        raise Unreadable(
            _(
                "Column %(column)s has more than %(limit)s different values, such as %(values)s. "
                "Choose a column that holds only classes, or only scores.",
                column=columns[values.index(most)] + 1,
                limit=MOST_CLASSES,
                values=listed(most[:3]),
            )
        )

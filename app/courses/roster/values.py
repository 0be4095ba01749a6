"""What the cells of a column look like, whatever its heading says."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property

from app.courses.roster.entry import EMAIL, claim_key
from app.courses.roster.headings import Says
from app.courses.roster.names import words_of
from app.parsing.characters import printable

ROWS_JUDGED = 60
ROUNDED_BY_EXCEL = re.compile(r"\d([.,]\d+)?E\+\d+", re.IGNORECASE)
_DATE = re.compile(
    r"(\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/. ](\d\d?|[^\W\d]{3,9})[-/. ](\d\d|\d{4}))([ T,].*)?"
    r"|.*\d:\d\d.*"
)
_DECIMAL = re.compile(r"-?\d{1,4}[.,]\d\d?|[\d.,]+ ?%|\d{1,3} ?/ ?\d{1,3}")
_YEAR = re.compile(r"(19|20)\d\d([-/](20)?\d\d)?")
_TELEPHONE = re.compile(r"[+(].*|\d{3}[-. ]\d{3,4}[-. ]\d{4}|0[1-9]([-. /]?\d){8,10}")
_PACKED_DATE = re.compile(r"(19|20)\d\d(0[1-9]|1[012])(0[1-9]|[12]\d|3[01])")
_CODE = re.compile(r"#?[A-Za-z\d]+([-./_][A-Za-z\d]+)*|\d{1,3}([ ,]\d{3})+")
_LOGIN = re.compile(r"#?[a-z][a-z\d._-]+")
_NAME = re.compile(r"[^\d@:=<>_#]+")


def unwrapped(cell: str) -> str:
    """Some systems write an id as ="00123", so that Excel keeps its zeros."""
    return re.sub(r'^="([^"]*)"$', r"\1", printable(cell))


def is_date_or_mark(cell: str) -> bool:
    return bool(_DATE.fullmatch(cell) or _DECIMAL.fullmatch(cell))


def is_like_an_id(cell: str) -> bool:
    """A code with at least four digits."""
    is_code = _CODE.fullmatch(cell) and sum(map(str.isdigit, cell)) >= 4
    return bool(is_code) and not is_date_or_mark(cell)


def is_like_a_name(cell: str) -> bool:
    """One Latin letter is a grade or a group, but one Chinese character can be a name."""
    letters = "".join(words_of(cell)) if _NAME.fullmatch(cell) else ""
    return (len(letters) > 1 or not letters.isascii()) and cell.count(" ") < 7


def is_like_a_whole_name(cell: str) -> bool:
    return " " in cell and is_like_a_name(cell)


def is_made_from(login: str, name: str) -> bool:
    """As “mquill” and “mq42” are made from “Mara Quill”."""
    letters, words = re.sub("[^a-z]", "", login.partition("@")[0].lower()), words_of(name)
    is_initials = len(letters) > 1 and sorted(letters) == sorted(word[0] for word in words)
    return is_initials or any(len(word) > 2 and word[:4] in letters for word in words)


class Column:
    def __init__(self, number: int, says: Says, cells: Sequence[str]) -> None:
        self.number, self.says, self._cells = number, says, cells
        self.sample = [unwrapped(cell) for cell in cells[:ROWS_JUDGED]]

    @cached_property
    def keys(self) -> list[str]:
        """One for each row of the whole list."""
        return [cell and claim_key(unwrapped(cell)) for cell in self._cells]

    @cached_property
    def values(self) -> list[str]:
        cells = list(filter(None, self._cells))[:ROWS_JUDGED]
        # A dash or “N/A” stands for an empty cell. Only a short one is tested, which is quicker.
        return [it for it in map(unwrapped, cells) if it.isdigit() or len(it) > 7 or claim_key(it)]

    def holds(self, test: Callable[[str], object]) -> bool:
        """Most cells must pass, and not all, as a list may have a note or a total in it."""
        return 2 * sum(bool(test(value)) for value in self.values) > len(self.values)

    def goes_with(self, other: "Column", test: Callable[[str, str], object]) -> bool:
        pairs = [pair for pair in zip(self.sample, other.sample, strict=True) if all(pair)]
        return 2 * sum(bool(test(*pair)) for pair in pairs) > len(pairs)

    @property
    def is_mostly_filled(self) -> bool:
        return 2 * sum(map(bool, self.sample)) > len(self.sample)

    @property
    def variety(self) -> float:
        """The share of its words that are different. Names have more than “Master of Arts”."""
        words = [word for value in self.values for word in words_of(value)]
        return len(set(words)) / (len(words) or 1)

    @cached_property
    def holds_addresses(self) -> bool:
        return self.holds(EMAIL.search)

    @cached_property
    def holds_logins(self) -> bool:
        return self.holds(_LOGIN.fullmatch)

    @property
    def counts_rows(self) -> bool:
        """Rows may have been sorted or deleted since they were numbered."""
        most = 2 * len(self._cells) + 2
        return self.holds(lambda it: (digits := it.rstrip(".")).isdecimal() and int(digits) <= most)

    @property
    def holds_other_numbers(self) -> bool:
        """Years, telephone numbers, dates of birth, or the codes of different courses."""
        subjects = {found[1] for it in self.values if (found := re.match(r"([A-Z]{3,4})\d+$", it))}
        months = {value[:6] for value in self.values}  # 20260101 and 20260102 are ids
        kinds = (_YEAR, _TELEPHONE, _PACKED_DATE) if len(months) > 1 else (_YEAR, _TELEPHONE)
        return len(subjects) > 1 or any(all(map(kind.fullmatch, self.values)) for kind in kinds)

"""A table of the numbers behind a picture."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from app.display.controls import Input
from app.display.numbers import as_percent, fits_digits, roughly, rounded
from app.i18n import _

Row = tuple[str, Sequence[str | Input]]  # its heading, and its cells


class Table(NamedTuple):
    caption: str
    columns: Sequence[str]  # their headings. A table of one column needs none
    rows: Sequence[Row]
    note: str = ""

    @property
    def inputs(self) -> list[tuple[str, str, Input]]:
        """The cells that can be typed in, each after the headings of its row and its column."""
        return [
            (heading, column, cell)
            for heading, cells in self.rows
            for column, cell in zip(self.columns, cells, strict=False)
            if isinstance(cell, Input)
        ]

    @property
    def first_error(self) -> str:
        """Every cell that has an error is marked, but a list of them all would be a wall."""
        errors = (
            _("%(row)s, %(column)s: %(error)s", row=row, column=column, error=it.error)
            for row, column, it in self.inputs
            if it.error
        )
        return next(errors, "")


def listed(caption: str, rows: Mapping[str, str], note: str = "") -> Table:
    """A table of one column."""
    return Table(caption, (), [(name, [value]) for name, value in rows.items()], note)


def percent_cell(share: Fraction) -> str:
    return as_percent(share, "≈{}".format)


def number_cell(value: Fraction) -> str:
    """A cell has no room for the word “about”."""
    is_short = value.denominator == 1 or fits_digits(value, 4)
    return roughly(value) if is_short else f"≈{rounded(value, 4)}"

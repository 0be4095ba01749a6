"""A program that prints, as JSON, the longest visible sheet of the workbook on its input.

It prints null if the sheet has more cells than its one argument. See spreadsheets.py.
"""

import io
import json
import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

MAX_MEMORY = 1024**3


def cell_text(cell: object) -> str:
    """A workbook holds the id 1234 as 1234.0."""
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell)


def limit_memory() -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))


def visible_sheets(data: bytes) -> Iterator["CalamineSheet"]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    for sheet in workbook.sheets_metadata:
        if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet:
            yield workbook.get_sheet_by_name(sheet.name, load_merged_cells=False)


def main(max_cells: int) -> None:
    limit_memory()
    longest = max(visible_sheets(sys.stdin.buffer.read()), key=lambda sheet: sheet.height)
    last_row, last_column = longest.end or (0, 0)
    if (last_row + 1) * (last_column + 1) > max_cells:
        print("null")
        return
    rows = longest.to_python(skip_empty_area=False)
    json.dump([list(map(cell_text, row)) for row in rows], sys.stdout)


if __name__ == "__main__":
    main(int(sys.argv[1]))

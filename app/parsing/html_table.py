"""Read a web page's table. Some student records systems save one under the name of a workbook."""

from collections.abc import Iterator
from typing import Any

from app.i18n import N_
from app.parsing.numerals import Unreadable


def html_rows(text: str, most_columns: int) -> Iterator[list[str]]:
    """The rows of the longest table."""
    longest = max(html_tables(text, most_columns), key=len)
    return iter(longest)


def html_tables(text: str, most_columns: int) -> list[list[list[str]]]:
    from lxml import etree

    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True)
    page = etree.fromstring(text.encode(), parser)
    if page is None or parser.error_log.filter_from_fatals():
        raise Unreadable(
            N_("That web page cannot be read. Save its table as CSV, and upload that.")
        )
    etree.strip_elements(page, "script", "style", with_tail=False)
    for block in page.iter("br", "p", "div"):
        block.tail = f" {block.tail or ''}"
    tables = [rows for table in page.iter("table") if (rows := table.xpath("tr | */tr"))]
    if not tables:
        raise Unreadable(N_("That file is not a table. It is a web page or XML that holds none."))
    return [list(_texts(rows, most_columns)) for rows in tables]


def _texts(rows: list[Any], most_columns: int) -> Iterator[list[str]]:
    """A merged cell is read as a workbook's is: only once."""
    covered_until: dict[int, int] = {}  # for each column, the row where a merged cell has ended
    for line, row in enumerate(rows):
        cells: list[str] = []
        for cell in row.xpath("td | th"):
            while covered_until.get(len(cells), 0) > line:
                cells.append("")
            first = len(cells)
            cells += ["".join(cell.itertext())] + [""] * (_span(cell.get("colspan")) - 1)
            if len(cells) > most_columns:
                raise Unreadable(
                    N_("A table can have %(limit)s columns at most.", limit=most_columns)
                )
            if (height := _span(cell.get("rowspan"))) > 1:
                covered_until |= dict.fromkeys(range(first, len(cells)), line + height)
        yield cells


def _span(attribute: str | None) -> int:
    return int(attribute) if attribute and attribute.isdecimal() and len(attribute) < 5 else 1

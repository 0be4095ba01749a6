"""People in rows. Each group is one outline that a pattern fills, however many it holds."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

WIDTH, HEIGHT = 170, 100
TALLNESS = 1.25  # of the place that one person takes
_LARGEST = 10  # the width of that place
_ROWS = range(8, 41)
_AISLE = 5  # between two blocks


class Grid(NamedTuple):
    """Dots fill it one column at a time."""

    columns: float
    rows: int

    def region(self, start: int, end: int) -> str:
        """An outline around the dots from one number up to another, as at most three boxes."""
        boxes = []
        while start < end:
            column, row = divmod(start, self.rows)
            width = 1 if row else max((end - start) // self.rows, 1)
            height = min(self.rows - row, end - start)
            boxes.append(f"M{column} {row}h{width}v{height}h-{width}z")
            start += width * height
        return "".join(boxes)

    def edge(self, dots: int) -> str:
        """The line that has this many dots on its left."""
        column, row = divmod(dots, self.rows)
        return f"M{column + bool(row)} 0v{row}H{column}V{self.rows}"


class Group(NamedTuple):
    """On the next screen, people walk to the group that has the same key, if they have a key."""

    style: str
    size: int
    key: str = ""


class Seated(NamedTuple):
    group: Group
    first: int  # the number of its first place in its block
    outline: str


class Block(NamedTuple):
    """Its groups fill it one column at a time."""

    groups: Sequence[Group]
    rows: int
    x: float
    scale: float  # the width of one place
    line_after: int | None = None  # a number of people

    @property
    def seated(self) -> Iterator[Seated]:
        first = 0
        for group in self.groups:
            yield Seated(group, first, Grid(0, self.rows).region(first, first + group.size))
            first += group.size

    @property
    def row_height(self) -> float:
        return round(self.scale * TALLNESS, 3)

    @property
    def line(self) -> str:
        return "" if self.line_after is None else Grid(0, self.rows).edge(self.line_after)

    @property
    def line_at(self) -> float:
        """As a share of the picture's width."""
        return (self.line_after or 0) // self.rows * self.scale / WIDTH


class Side(NamedTuple):
    """The words above one side of a crowd."""

    style: str
    heading: str
    detail: str = ""


class Crowd(NamedTuple):
    description: str
    blocks: Sequence[Block]
    sides: Sequence[Side] = ()
    line_label: str = ""
    height: float = HEIGHT
    sorts_itself: bool = False  # whether it arrives mixed, from among the whole town

    @property
    def styles(self) -> list[str]:
        return sorted({"other", *(it.style for block in self.blocks for it in block.groups)})


def _fit(sizes: Sequence[int], choices: Sequence[int] = _ROWS) -> tuple[int, float]:
    """The number of rows at which blocks of these sizes get the largest people, and their width."""

    def scale(rows: int) -> float:
        columns = sum(ceil(size / rows) for size in sizes) or 1
        room = WIDTH - _AISLE * (len(sizes) - 1)
        return min(room / columns, HEIGHT / TALLNESS / rows, _LARGEST)

    rows = max(choices, key=scale)
    return rows, round(scale(rows), 3)


def side_by_side(left: Sequence[Group], right: Sequence[Group]) -> list[Block]:
    sizes = [sum(group.size for group in side) for side in (left, right)]
    rows, scale = _fit(sizes)
    x = round(WIDTH - ceil(sizes[1] / rows) * scale, 3)
    return [Block(left, rows, 0, scale), Block(right, rows, x, scale)]


def in_one_block(groups: Sequence[Group], room: int = 0, line_after: int | None = None) -> Block:
    """It keeps its size while it holds no more people than `room`."""
    with_straight_line = [rows for rows in _ROWS if not (line_after or 0) % rows]
    size = max(room, sum(group.size for group in groups))
    rows, scale = _fit([size], with_straight_line or _ROWS)
    return Block(groups, rows, 0, scale, line_after)

"""The story's crowds, each with the words that describe it."""

from fractions import Fraction

from app.core.mixture import nearest_whole
from app.display.crowd import (
    TALLNESS,
    WIDTH,
    Block,
    Crowd,
    Group,
    Side,
    in_one_block,
    side_by_side,
)
from app.display.numbers import decimal, whole_count
from app.display.text import read_out
from app.i18n import _, ngettext, sentences, thousands
from app.learn.start.town import Town

_SPARE_ROOM = Fraction(5, 4)
_FEWEST_PLACES = 200


def _people(style: str, count: Fraction | int, key: str = "") -> Group:
    return Group(style, nearest_whole(Fraction(count)), key)


def _is_rounded(count: Fraction) -> bool:
    return count > 1 and count.denominator > 1


def _written(count: Fraction) -> str:
    return decimal(count) if count < 1 else thousands(nearest_whole(count))


def _sick(count: Fraction, detail: str = "") -> Side:
    number, text = nearest_whole(count), _written(count)
    if _is_rounded(count):
        return Side(
            "s", ngettext("About %(num)s is sick", "About %(num)s are sick", number), detail
        )
    return Side(
        "s", ngettext("%(count)s is sick", "%(count)s are sick", number, count=text), detail
    )


def _healthy(count: Fraction, detail: str = "") -> Side:
    number, text = nearest_whole(count), _written(count)
    if _is_rounded(count):
        heading = ngettext("About %(num)s is healthy", "About %(num)s are healthy", number)
    else:
        heading = ngettext("%(count)s is healthy", "%(count)s are healthy", number, count=text)
    return Side("n", heading, detail)


def _described(blocks: list[Block], *sides: Side) -> Crowd:
    said = (sentences(read_out(it.heading), it.detail) for it in sides)
    return Crowd(sentences(*said), blocks, sides)


def hundred() -> Crowd:
    rows, scale = 5, WIDTH / 20
    block = Block([Group("other", 47), Group("sick", 1), Group("other", 52)], rows, 0, scale)
    return Crowd(_("100 people, of whom one is sick."), [block], height=rows * scale * TALLNESS)


def positives(town: Town) -> Crowd:
    counts = town.counts
    blocks = side_by_side(
        [_people("sick", counts.s_pos, "sick")], [_people("healthy", counts.n_pos, "healthy")]
    )
    return _described(blocks, _sick(counts.s_pos), _healthy(counts.n_pos))


def everyone(town: Town) -> Crowd:
    counts = town.counts
    blocks = side_by_side(
        [_people("sick", counts.s_pos, "sick"), _people("sick-pale", counts.s_neg)],
        [_people("healthy", counts.n_pos, "healthy"), _people("healthy-pale", counts.n_neg)],
    )
    found, false_alarms = (
        _("%(count)s of them test positive.", count=whole_count(count))
        for count in (counts.s_pos, counts.n_pos)
    )
    return _described(blocks, _sick(counts.s, found), _healthy(counts.n, false_alarms))


def retested(town: Town) -> Crowd:
    """Everyone keeps their place, and those who are now negative fade."""
    second = town.second_counts

    def side(key: str, again: Fraction, total: Fraction) -> list[Group]:
        first = _people(key, again, key)
        return [first, _people(f"{key}-pale", total - first.size, key)]

    blocks = side_by_side(
        side("sick", second.s_pos, second.s), side("healthy", second.n_pos, second.n)
    )
    return _described(blocks, _sick(second.s_pos), _healthy(second.n_pos))


def _room(town: Town) -> int:
    return max(int(_SPARE_ROOM * town.counted), _FEWEST_PLACES)


def unsorted(town: Town) -> Crowd:
    block = in_one_block([Group("unknown", town.counted)])
    side = Side("", _("You cannot see who is sick."))
    return Crowd(side.heading, [block], (side,))


def matching(town: Town) -> Crowd:
    """The positive people of the student's town, against a line at the count that was reported."""
    counts = town.counts
    sick, positive = nearest_whole(counts.s_pos), nearest_whole(counts.positive)
    groups = [
        Group("sick", sick, "sick"),
        Group("healthy", positive - sick, "healthy"),
        Group("other", max(town.counted - positive, 0)),
    ]
    block = in_one_block(groups, _room(town), line_after=town.counted)
    crowd = _described(
        [block],
        Side("s", _("Sick and positive: %(count)s", count=whole_count(counts.s_pos))),
        Side("n", _("False alarms: %(count)s", count=whole_count(counts.n_pos))),
    )
    label = _("The town counted %(count)s.", count=thousands(town.counted))
    return crowd._replace(description=sentences(crowd.description, label), line_label=label)

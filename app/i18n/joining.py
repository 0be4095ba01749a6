"""Put names into a list, and whole sentences into a paragraph."""

from collections.abc import Iterable

from app.i18n.messages import _, pgettext

_NEEDS_NO_SPACE = tuple("。！？：；")


def with_commas(items: Iterable[object]) -> str:
    return pgettext("between the items of a list", ", ").join(map(str, items))


def all_of(items: Iterable[object]) -> str:
    """A, B and C."""
    *first, last = [*items] or [""]
    return _("%(first)s and %(last)s", first=with_commas(first), last=last) if first else str(last)


def any_of(items: Iterable[object]) -> str:
    """A, B or C."""
    *first, last = [*items] or [""]
    return _("%(first)s or %(last)s", first=with_commas(first), last=last) if first else str(last)


def sentences(*parts: object) -> str:
    """Empty ones are left out. Chinese has no space between sentences."""
    texts = (str(part) for part in parts if part)
    return "".join(it if it.endswith(_NEEDS_NO_SPACE) else f"{it} " for it in texts).strip()

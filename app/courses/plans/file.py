"""A plan as a file, which carries it to another course or another server."""

import json
from collections.abc import Mapping
from typing import Any

from app.courses.plans.kinds import OWN_KINDS
from app.courses.plans.kinds.built_in import BUILT_IN
from app.courses.plans.page import Content
from app.courses.plans.plan import MAX_OWN_PAGES, Outline
from app.engine.edit import Refused
from app.engine.entries import Invalid
from app.i18n import N_, _, thousands, with_commas
from app.parsing.characters import printable

_OURS = "base-rate-workshop"
FORMAT, COURSE_FORMAT, VERSION = f"{_OURS}-plan", f"{_OURS}-course", 1
MAX_BYTES = 250 * 1024
_BUILT_IN_KEY = "page"
_NOT_A_PLAN = N_(
    "This is not a plan file or a course file. Choose a file that was made with “Save as a file”."
)


def written_pages(outline: Outline) -> list[dict[str, object]]:
    return [
        {_BUILT_IN_KEY: each} if isinstance(each, str) else {each.key: each.entries}
        for each in outline
    ]


def write_document(format: str, **contents: object) -> bytes:
    document = {"format": format, "version": VERSION, **contents}
    return json.dumps(document, ensure_ascii=False, indent=1).encode() + b"\n"


def write_plan(outline: Outline) -> bytes:
    return write_document(FORMAT, pages=written_pages(outline))


def read_plan(data: bytes) -> Outline:
    """Raises Refused, with the page and the entry that are at fault."""
    document = read_document(data, MAX_BYTES)
    if document["format"] != FORMAT:
        raise Refused(_("This file holds a whole course. Load it on the course's schedule."))
    return read_pages(document.get("pages"))


def read_pages(pages: object) -> Outline:
    if not isinstance(pages, list) or not pages:
        raise Refused(_("This plan file has no list of pages."))
    if sum(not isinstance(it, dict) or _BUILT_IN_KEY not in it for it in pages) > MAX_OWN_PAGES:
        raise Refused(
            _(
                "This plan has more than %(most)s pages of your own, which is the limit.",
                most=MAX_OWN_PAGES,
            )
        )
    outline: list[str | Content] = []
    for number, entry in enumerate(pages, 1):
        try:
            page = _read_page(entry)
            if isinstance(page, str) and page in outline:
                raise Refused(_("“%(page)s” is in the plan twice.", page=page))
        except Refused as cause:
            raise Refused(
                _(
                    "Page %(number)s of the file cannot be used. %(reason)s",
                    number=number,
                    reason=cause,
                )
            ) from cause
        outline.append(page)
    return outline


def read_document(data: bytes, limit: int) -> Mapping[str, Any]:
    """A plan file or a course file."""
    if len(data) > limit:
        raise Refused(
            _("That file is too large. The limit is %(size)s KB.", size=thousands(limit // 1024))
        )
    if not data.strip():
        raise Refused(_("That file is empty."))
    try:
        # Numbers stay as they were typed, so that 0.95 is read exactly.
        document = json.loads(data, parse_float=str, parse_int=str)
    except json.JSONDecodeError as cause:
        if _OURS not in cause.doc:
            raise Refused(_NOT_A_PLAN) from cause
        raise Refused(
            _(
                "This file is damaged or cut short at line %(line)s, column %(column)s.",
                line=cause.lineno,
                column=cause.colno,
            )
        ) from cause
    except UnicodeDecodeError as cause:
        if _OURS.encode() not in data:
            raise Refused(_NOT_A_PLAN) from cause
        raise Refused(
            _("This file is not Unicode text. If you edited it, save it as UTF-8.")
        ) from cause
    except RecursionError as cause:
        raise Refused(_NOT_A_PLAN) from cause
    if not isinstance(document, dict) or document.get("format") not in (FORMAT, COURSE_FORMAT):
        raise Refused(_NOT_A_PLAN)
    if document.get("version") not in (str(VERSION), f"{VERSION}.0"):
        raise Refused(
            _(
                "This file has version %(found)s, and this server reads version %(known)s. "
                "The server may need to be upgraded.",
                found=quoted(document.get("version", "")),
                known=VERSION,
            )
        )
    return document


def _read_page(entry: object) -> str | Content:
    pairs = list(entry.items()) if isinstance(entry, dict) else []
    key, value = pairs[0] if len(pairs) == 1 else ("", None)
    if key in OWN_KINDS:
        return _read_content(key, value)
    if key != _BUILT_IN_KEY:
        keys = with_commas((_BUILT_IN_KEY, *OWN_KINDS))
        raise Refused(_("It must be exactly one of these: %(names)s.", names=keys))
    if not isinstance(value, str) or value not in BUILT_IN or not BUILT_IN[value].can_be_added:
        raise Refused(_("This server has no page called %(name)s.", name=quoted(value)))
    return value


def _read_content(key: str, entries: object) -> Content:
    kind = OWN_KINDS[key]
    if not isinstance(entries, dict) or not all(isinstance(it, str) for it in entries.values()):
        raise Refused(_("%(name)s must be a set of named texts.", name=quoted(key)))
    try:
        content = kind.read(entries)
    except Invalid as cause:
        name = quoted(next(iter(cause.errors)))
        raise Refused(
            _("There is a fault in %(name)s. %(cause)s", name=name, cause=cause)
        ) from cause
    # A misspelt name would otherwise lose its text without a word.
    if stray := [name for name, text in entries.items() if text and name not in kind.entry_names]:
        raise Refused(
            _("%(kind)s has no entry called %(name)s.", kind=quoted(key), name=quoted(stray[0]))
        )
    return content


def quoted(value: object) -> str:
    return f"“{printable(str(value))[:40]}”"

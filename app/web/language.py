"""Choose the language of each request."""

from collections.abc import Iterable
from typing import NamedTuple
from urllib.parse import urlencode

from flask import Flask, g, request

from app.i18n import ENGLISH, Language, language, languages
from app.web.cookies import set_cookie

PARAMETER = COOKIE = "lang"
# A page's scripts send this, so that a page never holds two languages.
HEADER = "Page-Language"
KEPT_SECONDS = 365 * 86400
DEFAULT = ENGLISH


def _first_offered(tags: Iterable[str | None]) -> Language | None:
    """es-MX gets Spanish, and zh-CN gets Chinese, unless a catalogue has that very tag."""
    offered = {tag.lower(): each for tag, each in languages().items()}
    for tag in filter(None, tags):
        tag = tag.lower().replace("_", "-")
        alike = (offered[it] for it in offered if it.partition("-")[0] == tag.partition("-")[0])
        if found := offered.get(tag) or next(alike, None):
            return found
    return None


def _choose() -> None:
    section = request.path.split("/")[1]
    if section == "api":  # programs read these replies
        return
    linked = _first_offered([request.args.get(PARAMETER)] if request.query_string else ())
    if linked and section != "embed":
        set_cookie(COOKIE, linked.tag, KEPT_SECONDS)
    own = _first_offered([request.headers.get(HEADER)]) or linked
    g.own_language = own or _first_offered([request.cookies.get(COOKIE)])
    accepted = (tag for tag, quality in request.accept_languages if quality)
    language.set(g.own_language or _first_offered(accepted) or DEFAULT)


def prefer(tag: str) -> None:
    """Use a course's language, unless this person has chosen one."""
    if tag in languages() and not g.get("own_language"):
        language.set(languages()[tag])


class Choice(NamedTuple):
    language: Language
    url: str


def choices() -> list[Choice]:
    """Each leads to the page that is open."""
    others = [each for each in request.args.items(multi=True) if each[0] != PARAMETER]
    return [
        Choice(each, "?" + urlencode([*others, (PARAMETER, tag)]))
        for tag, each in languages().items()
    ]


def _forget(_error: BaseException | None) -> None:
    language.set(ENGLISH)


def install(app: Flask) -> None:
    app.before_request(_choose)
    app.teardown_request(_forget)
    app.jinja_env.globals.update(language=language.get, language_choices=choices)

"""With `--pseudo-language`, every request is answered in a language that shows what was missed.

It is English in full-width letters, with full-width marks in its numbers. Each reply is searched
for ordinary letters that nobody typed, and is turned back into English before a test sees it.
"""

import re
import string
from functools import partial
from urllib.parse import unquote_plus

import flask
import pytest
from babel.messages import mofile
from babel.messages.catalog import Catalog
from flask import Flask
from selectolax.lexbor import LexborHTMLParser

from app import i18n
from app.courses.grading import times
from tests.catalogue import extracted

_NARROW = string.ascii_letters
_WIDE = "".join(chr(ord(letter) + 0xFEE0) for letter in _NARROW)
_WIDEN, _RESTORE = str.maketrans(_NARROW, _WIDE), str.maketrans(f"{_WIDE}﹒﹐", f"{_NARROW}.,")
_NOT_WORDS = r"%\(\w+\)[sd]|\{\w+\}|<[^>]+>|&\w+;"
_READ_ALOUD = ("aria-label", "aria-valuetext", "title", "placeholder", "alt", "hx-confirm")
# What is the same in every language is marked so in the page.
_AS_IT_IS = "script, style, code, pre, kbd, textarea, math mi, [translate=no], body [lang]"
_ADDRESS = re.compile(r"\S+://\S+|\S+@\S+|\b\d*[A-Z][A-Z0-9]*\b")  # or a code, or initials
_LOCAL_IN_CODE = re.compile(
    r' (?:style|d|points|transform|c?[xy]\d?|width|height|min|max|step)="[^"]*[﹒﹐]'
)
_PAGES, _FILES = ("text/html", "text/plain", "image/svg+xml"), ("text/csv", "application/json")
_UNMARKED = re.compile(r"[A-Za-z]{2,}|\d+[.,]\d+")
_ESCAPED = re.compile(r"\\u(ff[2-5][0-9a-f]|fe5[02])")  # as JSON in an attribute has them


def _unescaped(found):
    return chr(int(found[1], 16))


def _widened(text):
    def widen(found):
        return found[1] or found[0].translate(_WIDEN).replace(".", "﹒").replace(",", "﹐")

    return re.sub(rf"({_NOT_WORDS})|[A-Za-z]{{2,}}|\d[.,](?=\d)", widen, text)


def write_catalogue(path):
    catalogue = Catalog(locale="en_US")
    for each in extracted():
        if each.id:
            forms = tuple(map(_widened, each.id)) if each.pluralizable else _widened(each.id)
            catalogue.add(each.id, forms, context=each.context)
    with path.open("wb") as file:
        mofile.write_mo(file, catalogue)


def _texts(source, mimetype):
    if mimetype == "text/plain":
        return [source]
    page = LexborHTMLParser(re.sub(r"(</?)(template|hx-partial)\b", r"\1div", source))
    for node in reversed(page.css(_AS_IT_IS)):
        node.decompose()
    labels = (node.attributes[name] for name in _READ_ALOUD for node in page.css(f"[{name}]"))
    return [*page.root.text(separator="\0").split("\0"), *filter(None, labels)]


def _sent(request):
    yield unquote_plus(request.full_path)
    yield from (text for _, texts in request.form.lists() for text in texts)
    for _, upload in request.files.items(multi=True):
        yield upload.filename
        if not upload.closed:
            upload.seek(0)
            yield upload.read().decode("latin-1").replace("\0", "")


class Watch:
    """What one test has typed, and what it should not have been shown."""

    def __init__(self):
        self.typed, self.faults = set(), {}

    def note_typed(self, *texts):
        self.typed.update(_UNMARKED.findall(" ".join(texts).lower()))

    def read(self, response):
        if response.status_code not in (408, 411, 413):  # their bodies cannot be read
            self.note_typed(*_sent(flask.request))
        source = response.get_data().decode(errors="replace")
        is_for_a_course_site = flask.request.path.endswith("/gradebook.csv")  # people read it there
        if response.mimetype in _FILES and not is_for_a_course_site:
            self._forbid("a file is translated:", re.findall(f"[{_WIDE}﹒﹐]+", source))
        elif response.mimetype in _PAGES and response.status_code // 100 != 3:
            self._forbid("an attribute has a local number:", _LOCAL_IN_CODE.findall(source))
            for text in _texts(source, response.mimetype):
                found = _UNMARKED.findall(_ADDRESS.sub("", text))
                shown = " ".join(text.translate(_RESTORE).split())[:100]
                self._forbid(f"in “{shown}”:", [it for it in found if it.lower() not in self.typed])
            response.set_data(_ESCAPED.sub(_unescaped, source).translate(_RESTORE))

    def _forbid(self, fault, found):
        if found:
            self.faults.setdefault(" ".join((fault, *found[:6])), flask.request.path)


def _from_babel(write, *args, **kwargs):
    text = write(*args, **kwargs)
    return text.translate(_WIDEN) if i18n.language.get().name == "Pseudo" else text


@pytest.fixture(scope="session")
def pseudo(tmp_path_factory):
    write_catalogue(path := tmp_path_factory.mktemp("pseudo") / "messages.mo")
    return i18n.Language("en_US", "Pseudo", "﹒", "﹐", catalogue=path)


@pytest.fixture
def pseudo_language(monkeypatch, pseudo):
    """The test fails if a reply has text that is not marked for translation."""
    watch, finalize = Watch(), Flask.finalize_request

    def watched(app, result, **options):
        response = app.make_response(result)
        if i18n.language.get() is pseudo:
            watch.read(response)
        return finalize(app, response, **options)

    monkeypatch.setattr("app.web.language.languages", lambda: i18n.languages() | {"en-US": pseudo})
    monkeypatch.setattr("app.web.language.DEFAULT", pseudo)
    monkeypatch.setattr(Flask, "finalize_request", watched)
    for name in ("format_date", "format_unit", "_write_zone"):
        monkeypatch.setattr(times, name, partial(_from_babel, getattr(times, name)))
    yield watch
    faults = [f"{path} {fault}" for fault, path in watch.faults.items()]
    if faults:
        pytest.fail("\n".join(faults), pytrace=False)


def offer(monkeypatch, pseudo):
    """Ship the pseudo-language, as en-US, without making it the default or watching its pages."""
    for module in ("app.web.language", "app.courses.plans.ready"):
        monkeypatch.setattr(f"{module}.languages", lambda: i18n.languages() | {"en-US": pseudo})

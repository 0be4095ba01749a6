"""Jinja's settings, and the filters and functions that templates may use. All of them format."""

import re
from collections.abc import Hashable, MutableMapping
from fractions import Fraction
from typing import Any

from flask import Flask
from flask.templating import Environment
from jinja2 import StrictUndefined
from jinja2.ext import Extension
from jinja2.runtime import Macro
from markupsafe import Markup

from app import i18n
from app.display import numbers
from app.display.points import plural_count, write_points
from app.engine.keywords import in_words
from app.parsing.vocabulary import KEYWORD_CAPTIONS
from app.web import navigation, notation
from app.web.activity.questions import VERDICT_SENTENCES, VERDICT_WORDS
from app.web.embed import with_language
from app.web.glossary import WORKSHOP


@i18n.cache_per_language(2048)
def cached(macro: Macro, *arguments: Hashable) -> str:
    """Call a macro that depends on its arguments alone. A class draws the same few boards."""
    return macro(*arguments)


class StripIndentation(Extension):
    """Indentation is for the reader of a template, and would add a third to every reply."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return re.sub(r"(?m)^ +", "", source)


class _Environment(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """Each import compares all the globals, which is slow in Jinja's chain of mappings."""
        return {**self.globals, **(d or {})}


def _gettext(message: str, /, **values: object) -> Markup:
    """Jinja's own makes three more calls through the template's context, which an edit feels."""
    translated = i18n.translations().gettext(message)
    return Markup(translated) % values if values else Markup(translated % {})


def _pgettext(context: str, message: str, /, **values: object) -> Markup:
    return Markup(i18n.translations().pgettext(context, message)) % values


def _ngettext(singular: str, plural: str, count: int, /, **values: object) -> Markup:
    """As in Python, `num` has its thousands marked."""
    translated = i18n.translations().ngettext(singular, plural, count)
    return Markup(translated) % {"num": i18n.thousands(count), **values}


def _install_translations(app: Flask) -> None:
    app.jinja_env.add_extension("jinja2.ext.i18n")
    app.jinja_env.policies["ext.i18n.trimmed"] = True
    app.jinja_env.newstyle_gettext = True  # type: ignore[attr-defined]
    app.jinja_env.globals.update(
        gettext=_gettext, _=_gettext, ngettext=_ngettext, pgettext=_pgettext
    )


def install(app: Flask) -> None:
    app.jinja_environment = _Environment
    env = app.jinja_env
    env.add_extension(StripIndentation)
    env.undefined = StrictUndefined
    _install_translations(app)
    env.filters.update(
        as_percent=numbers.as_percent,
        explained=WORKSHOP.explained,
        in_words=in_words,
        math=notation.math,
        number=numbers.number,
        percent_of=lambda part, whole: numbers.whole_percent(Fraction(part, whole or 1)),
        plural_count=plural_count,
        points=write_points,
        prose=notation.prose,
        thousands=i18n.thousands,
        verdict_sentence=VERDICT_SENTENCES.__getitem__,
        verdict_word=VERDICT_WORDS.__getitem__,
        with_commas=i18n.with_commas,
        with_language=with_language,
    )
    env.tests.update(fraction=lambda value: isinstance(value, Fraction), long=numbers.is_long)
    env.globals.update(
        cached=cached,
        explained=WORKSHOP.explained,
        explains=WORKSHOP.attributes,
        keyword_buttons=KEYWORD_CAPTIONS,
        public_address=navigation.public_address,
        sentences=i18n.sentences,
        site_links=navigation.site_links,
        term=WORKSHOP.term,
    )

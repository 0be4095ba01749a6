"""Jinja's settings, and the filters and functions that templates may use. All of them format."""

import re
from collections.abc import Hashable, MutableMapping
from fractions import Fraction
from functools import lru_cache
from typing import Any

from flask import Flask
from flask.templating import Environment
from jinja2 import StrictUndefined
from jinja2.ext import Extension
from jinja2.runtime import Macro

from app.classes.codes import grouped
from app.classes.homework.points import write_points
from app.classes.homework.rules import counted
from app.display import numbers
from app.views.render import navigation, notation, terms
from app.views.render.pictures import tickets
from app.views.render.questions import KEYWORD_BUTTONS, VERDICT_WORDS


@lru_cache(maxsize=1024, typed=True)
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


def install(app: Flask) -> None:
    app.jinja_environment = _Environment
    env = app.jinja_env
    env.add_extension(StripIndentation)
    env.undefined = StrictUndefined
    env.filters.update(
        as_decimal=numbers.as_decimal,
        as_percent=numbers.as_percent,
        counted=counted,
        decimal=numbers.decimal,
        explained=terms.WORKSHOP.explained,
        fixed=numbers.fixed,
        grouped=grouped,
        in_markers=tickets.in_markers,
        in_tickets=tickets.in_tickets,
        interval=numbers.interval,
        math=notation.math,
        number=numbers.number,
        rounded=numbers.rounded,
        roughly=numbers.roughly,
        percent=numbers.percent,
        percent_of=lambda part, whole: numbers.whole_percent(Fraction(part, whole or 1)),
        points=write_points,
        prose=notation.prose,
        svg_length=tickets.length,
        text_anchor=tickets.text_anchor,
        thousands="{:,}".format,
        verdict_word=VERDICT_WORDS.__getitem__,
    )
    env.tests.update(fraction=lambda value: isinstance(value, Fraction), long=numbers.is_long)
    env.globals.update(
        cached=cached,
        class_links=navigation.class_links,
        estimate_links=navigation.estimate_links,
        explained=terms.WORKSHOP.explained,
        homework_links=navigation.homework_links,
        staff_links=navigation.staff_links,
        keyword_buttons=KEYWORD_BUTTONS,
        site_links=navigation.site_links,
        lab_term=terms.LABS.term,
        term=terms.WORKSHOP.term,
    )

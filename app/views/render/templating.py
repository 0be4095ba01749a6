"""The names that templates may use."""

from collections.abc import Hashable
from fractions import Fraction
from functools import lru_cache

from flask import Flask
from jinja2 import StrictUndefined
from jinja2.runtime import Macro

from app.classes.codes import grouped
from app.core import mixture
from app.engine.activity import MAX_TEXT
from app.labs import LABS
from app.labs.decisions import picture as decisions
from app.labs.learners import picture as learners
from app.labs.samples import picture as samples
from app.labs.shift import picture as shifts
from app.views.render import forward_line as board
from app.views.render import notation, picture
from app.workshop import panels as explore
from app.workshop.derivation import derive


@lru_cache(maxsize=4096, typed=True)
def cached(macro: Macro, *arguments: Hashable) -> str:
    """A macro that depends on its arguments alone. A class draws the same few boards all hour."""
    return macro(*arguments)


def install(app: Flask) -> None:
    env = app.jinja_env
    env.trim_blocks = env.lstrip_blocks = True
    # A plain dict is copied into each render much faster than the default chain of them.
    env.make_globals = lambda own: {**env.globals, **(own or {})}  # type: ignore[method-assign,assignment]
    env.undefined = StrictUndefined
    env.filters.update(
        as_decimal=notation.as_decimal,
        count=notation.count,
        decimal=notation.decimal,
        eighths=mixture.eighths,
        each=lambda items, function: list(map(function, items)),
        fixed=notation.fixed,
        grouped=grouped,
        math=notation.math,
        number=notation.number,
        percent=notation.percent,
        prose=notation.prose,
        span=notation.span,
        thousands="{:,}".format,
        tickets=mixture.tickets,
        tuple=tuple,
    )
    env.tests.update(long=notation.is_long, fraction=lambda value: isinstance(value, Fraction))
    env.globals.update(
        cached=cached,
        derive=derive,
        explore=explore,
        figures={
            "decisions": decisions,
            "learners": learners,
            "samples": samples,
            "shifts": shifts,
        },
        labs=LABS,
        forward_line=board.forward_line,
        max_text=MAX_TEXT,
        mixture=mixture,
        picture=picture,
    )

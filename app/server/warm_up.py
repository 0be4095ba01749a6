"""Do the work that the first student of each worker would otherwise wait for."""

import re

from flask import Flask

from app.courses.plans.kinds.built_in import BUILT_IN
from app.parsing.answers import read

# Those of a student's larger pages. The others would add half a second to every start.
_TEMPLATES = re.compile(r"web/|learn/|courses/(_|live/|schedule/_?home|grading/(own_|_)score)")


def warm_up(app: Flask) -> None:
    """NumPy and SciPy are left to the labs, because they would add 24 MB to every server."""
    for name in app.jinja_env.list_templates(filter_func=lambda it: bool(_TEMPLATES.match(it))):
        app.jinja_env.get_template(name)
    for kind in BUILT_IN.values():
        _kept = kind.shared.opening_tasks
    read("t is about 3 out of 8", "t")  # which compiles the patterns for words in every language

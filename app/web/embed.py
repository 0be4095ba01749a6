"""A picture on its own, for a frame in another site's page."""

from typing import NamedTuple

from flask import render_template
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from app.i18n import ENGLISH, language
from app.web.context import is_htmx
from app.web.language import PARAMETER
from app.web.security import EMBEDDED


def with_language(address: str) -> str:
    """A frame that is offered in English follows the browser of each reader."""
    path, _mark, query = address.partition("?")
    parts = [it for it in query.split("&") if it and it.partition("=")[0] != PARAMETER]
    if language.get() != ENGLISH:
        parts.append(f"{PARAMETER}={language.get().tag}")
    return f"{path}?{'&'.join(parts)}" if parts else path


class Frame(NamedTuple):
    title: str
    picture: Markup
    page_url: str  # of the page that the picture comes from
    state: str = ""  # what the frame sends back with an edit, since the server keeps nothing
    beat: str = ""
    own_script: str = ""

    def serve(self) -> ResponseReturnValue:
        template = "web/embed/_picture.html" if is_htmx() else "web/embed/page.html"
        return render_template(template, frame=self), EMBEDDED

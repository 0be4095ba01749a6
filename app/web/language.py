"""Choose the language of each request."""

from collections.abc import Iterator
from urllib.parse import quote, urlencode
from wsgiref.types import WSGIEnvironment

from flask import Flask, current_app, g, request
from werkzeug.datastructures import EnvironHeaders, ImmutableMultiDict

from app.i18n import ENGLISH, Language, in_region, language, languages
from app.web.cookies import set_cookie

PARAMETER = COOKIE = "lang"
# A page's scripts send this, so that a page never holds two languages.
HEADER = "Page-Language"
KEPT_SECONDS = 365 * 86400
DEFAULT = ENGLISH


def _offered(tag: str | None) -> Language | None:
    """es-MX gets Spanish, and zh-CN gets Chinese, unless a catalogue has that very tag."""
    if not tag:
        return None
    if exact := languages().get(tag):
        return exact
    tag = tag.lower().replace("_", "-")
    offered = {name.lower(): each for name, each in languages().items()}
    alike = (offered[it] for it in offered if it.partition("-")[0] == tag.partition("-")[0])
    found = offered.get(tag) or next(alike, None)
    return found and in_region(found, tag)


def _accepted() -> Iterator[Language]:
    return filter(None, (_offered(tag) for tag, quality in request.accept_languages if quality))


def _for_browser(chosen: Language) -> Language:
    """Whoever chose the language, the browser knows the region."""
    if chosen.decimal_mark == ".":
        return chosen
    return next((each for each in _accepted() if each.catalogue == chosen.catalogue), chosen)


def _take_parameter() -> str | None:
    """To some pages, any parameter means that a link is being opened. This one must not."""
    if not request.query_string or PARAMETER not in (given := request.args):
        return None
    request.args = ImmutableMultiDict(it for it in given.items(multi=True) if it[0] != PARAMETER)
    return given[PARAMETER]


def _choose() -> None:
    section = request.path.split("/")[1]
    if section == "api":  # programs read these replies
        return
    linked = _offered(_take_parameter())
    if linked and section != "embed":
        set_cookie(COOKIE, linked.tag, KEPT_SECONDS)
    g.page_language = _offered(request.headers.get(HEADER)) or (linked and _for_browser(linked))
    prefer("")


def prefer(tag: str, *, for_a_room: bool = False) -> None:
    """Use a course's language. A person's choice comes first, unless the page is for everyone."""
    if of_page := g.get("page_language"):
        language.set(of_page)
        return
    chosen, of_course = _offered(request.cookies.get(COOKIE)), languages().get(tag)
    wanted = (for_a_room and of_course) or chosen or of_course
    language.set(_for_browser(wanted) if wanted else next(_accepted(), DEFAULT))


def of_script(environ: WSGIEnvironment) -> Language:
    """For a reply that is given before Flask sees the request."""
    return _offered(EnvironHeaders(environ).get(HEADER)) or DEFAULT


def address_for_switch() -> str:
    """Of this page, up to the place for one more parameter.

    A post may have no page of its own. Its form is then on the nearest page above its address.
    """
    if request.method == "GET":
        query = urlencode([*request.args.items(multi=True)])
        return f"?{query}&" if query else "?"
    routes, path = current_app.create_url_adapter(request), request.path
    while path and routes and not routes.test(path, method="GET"):
        path = path.rpartition("/")[0]
    return f"{request.script_root}{quote(path) or '/'}?"


def _forget(_error: BaseException | None) -> None:
    language.set(ENGLISH)


def install(app: Flask) -> None:
    app.before_request(_choose)
    app.teardown_request(_forget)
    app.jinja_env.globals.update(
        language=language.get, languages=languages, address_for_switch=address_for_switch
    )

"""Find the share link that a request opens. Only a browser's request may store anything."""

from urllib.parse import urlencode

from flask import abort, redirect, request, session

from app.engine.activity import AnyActivity
from app.i18n import _
from app.web.errors import NO_COOKIE

_WAITING = "link"  # in the cookie, the link's path and query
_LONGEST_IN_COOKIE = 1500  # characters
_SECOND_TRY = "again"


def link_query(activity: AnyActivity) -> str:
    """The part of the request's query that is a share link for the activity, if any is."""
    return urlencode({it: request.args[it] for it in activity.link_names if it in request.args})


def take_link(activity: AnyActivity, page_url: str) -> str:
    """The query of the link to open now, if any.

    A crawler or a link preview keeps no cookies. So a link that comes without a cookie is put in
    a new one, and is opened when the redirect brings that back.
    """
    query = link_query(activity)
    if request.method == "HEAD":
        return abort(redirect(page_url)) if query else ""
    if not query:
        is_waiting = session.get(_WAITING, [""])[0] == page_url
        return str(session.pop(_WAITING)[1]) if is_waiting else ""
    if session.new:
        abort(redirect(_address_to_come_back_to(page_url, query)))
    return query


def _address_to_come_back_to(page_url: str, query: str) -> str:
    if len(query) <= _LONGEST_IN_COOKIE:
        session[_WAITING] = [page_url, query]
        return page_url
    if _SECOND_TRY in request.args:
        abort(NO_COOKIE, _("This link needs a cookie. Allow cookies, and open it again."))
    return f"{page_url}?{query}&{_SECOND_TRY}"

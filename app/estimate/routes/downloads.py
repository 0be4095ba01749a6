"""A report's figure and table, as files, and its figure for another site's frame."""

from urllib.parse import urlencode

from flask import Response, request, url_for
from flask.typing import ResponseReturnValue
from markupsafe import Markup

from app.estimate.report import Report
from app.estimate.views.result import TYPES, file_of
from app.web.embed import Frame


def download(report: Report, format: str) -> Response:
    reply = Response(file_of(report, format), mimetype=TYPES[format])
    reply.headers.set("Content-Disposition", "attachment", filename=f"{report.file_name}.{format}")
    return reply


def embedded(report: Report, endpoint: str) -> ResponseReturnValue:
    figure = file_of(report, "svg").decode()
    picture = Markup('<figure class="comparison" data-picture>{}</figure>').format(Markup(figure))
    page_url = f"{url_for(endpoint)}?{urlencode(list(request.args.items(multi=True)))}"
    return Frame(report.figure_title, picture, page_url).serve()

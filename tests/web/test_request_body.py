"""The application under another WSGI server, which may pass on a body that was cut short."""

from io import BytesIO
from urllib.parse import urlencode

import pytest

from tests.support import HTMX

PAGE = "/guide/conclusion"
TEXT = "x" * 1110


class Dropped(BytesIO):
    """It raises where the data ends."""

    def readinto(self, buffer):
        if size := super().readinto(buffer):
            return size
        raise ConnectionResetError


class Trickle(BytesIO):
    def readinto(self, buffer):
        return super().readinto(memoryview(buffer)[:100])


def post(student, stream=BytesIO, cut=None, chunked_by=None, text=TEXT):
    """The reply's status, and the conclusion that is stored afterwards."""
    body = urlencode({"csrf_token": student.token, "tab": "a", "edit.1.0.source": text}).encode()
    environ = {"wsgi.input": stream(body[:cut]), "wsgi.input_terminated": True}
    environ["CONTENT_LENGTH"] = "" if chunked_by else str(len(body))
    if chunked_by:
        environ |= {"HTTP_TRANSFER_ENCODING": "chunked", "SERVER_SOFTWARE": chunked_by}
    form = "application/x-www-form-urlencoded"
    reply = student.client.post(PAGE, headers=HTMX, content_type=form, environ_overrides=environ)
    return reply.status_code, student.open(PAGE).value("source")


@pytest.mark.parametrize("stream", [BytesIO, Dropped])
def test_a_body_shorter_than_its_length_is_not_saved_and_its_retry_is(student, stream):
    assert post(student, stream, cut=600) == (408, "")
    assert post(student, Trickle) == (200, TEXT)


def test_a_chunked_body_is_saved_only_when_whole(student):
    assert post(student, Dropped, cut=600, chunked_by="gunicorn/23.0.0") == (408, "")
    assert post(student, chunked_by="gunicorn/23.0.0") == (200, TEXT)


def test_a_chunked_body_is_refused_where_a_cut_would_not_be_reported(student):
    assert post(student, cut=600, chunked_by="Granian") == (411, "")


@pytest.mark.parametrize("chunked_by", [None, "gunicorn/23.0.0"])
def test_an_oversized_body_is_refused_without_being_read_to_its_end(student, chunked_by):
    assert post(student, Dropped, 300_000, chunked_by, text="x" * 10**6) == (413, "")

"""Requests that are cut short, half sent, slow or too large, or that carry others' cookies."""

import socket
import time
from contextlib import ExitStack
from select import select

import pytest

from tests.faults.sockets import conclusion_request, connect, cookie_of, read_reply, with_setup
from tests.support import Browser, Remote, Server

TEXT = "x" * 1110
HALF_HEAD = b"POST / HTTP/1.1\r\nHost: x\r\nContent-Type: application/x-www-form-urlencoded\r\n"
HALF_BODY = HALF_HEAD + b"Content-Length: 100\r\n\r\ntab="
both_framings = pytest.mark.parametrize("chunked", [False, True], ids=["length", "chunked"])


def conclusion(student):
    return student.open("/guide/conclusion").value("source")


@pytest.fixture
def impatient_server(tmp_path):
    setup = "from app.server import limits; limits.HEADER_TIMEOUT = limits.BODY_TIMEOUT = 1"
    with Server(tmp_path / "data", command=with_setup(setup)) as server:
        yield server


@both_framings
def test_a_body_that_is_cut_short_is_not_saved_and_its_retry_is(own_server, chunked):
    student = Browser(Remote(own_server))
    head, body = conclusion_request(student, TEXT, chunked)
    for cut in (600, 3 * len(b"c8\r\n\r\n") + 600):  # inside a chunk, and between two
        with connect(own_server, head + body[:cut]) as phone:
            time.sleep(0.1)
            phone.shutdown(socket.SHUT_WR)
            assert phone.recv(12) in (b"", b"HTTP/1.1 408")
    time.sleep(0.2)
    assert conclusion(student) == ""
    with connect(own_server, head + body) as phone:
        assert read_reply(phone)[0] == 200
    assert conclusion(student) == TEXT
    assert "ERROR" not in own_server.log.read_text()


def test_hundreds_of_half_sent_requests_hold_nobody_else_up(own_server):
    student = Browser(Remote(own_server))
    with ExitStack() as stalled:
        phones = [
            stalled.enter_context(connect(own_server, it)) for it in (HALF_HEAD, HALF_BODY) * 300
        ]
        time.sleep(0.2)
        assert student.edit("/", "t=1/4").verdict("t") == "correct"
        assert select(phones[:2], [], [], 0)[0] == []  # so the edit did not wait for a timeout


def test_a_stalled_request_is_timed_out_and_its_connection_closed(impatient_server):
    with ExitStack() as stalled:
        phones = [
            stalled.enter_context(connect(impatient_server, data))
            for data in (HALF_BODY, HALF_HEAD, b"")
        ]
        assert read_reply(phones[0])[0] == 408
        assert [phone.recv(1) for phone in phones] == [b""] * 3


def test_a_slow_body_that_keeps_arriving_is_not_cut_off(impatient_server):
    student = Browser(Remote(impatient_server))
    head, body = conclusion_request(student, TEXT)
    with connect(impatient_server, head) as phone:
        for start in range(0, len(body), 200):
            time.sleep(0.3)
            phone.sendall(body[start : start + 200])
        assert read_reply(phone)[0] == 200
    assert conclusion(student) == TEXT


@both_framings
def test_an_oversized_body_is_refused_before_it_has_all_arrived(own_server, chunked):
    head, body = conclusion_request(Browser(Remote(own_server)), "x" * 10**6, chunked)
    with connect(own_server, head + body[: 300_000 if chunked else 10]) as phone:
        assert read_reply(phone) == (413, "That is too much to send. The limit is 256 KB.")


def test_a_client_that_sends_all_of_an_oversized_body_first_still_gets_the_reason(own_server):
    head, body = conclusion_request(Browser(Remote(own_server)), "x" * 2 * 10**7)
    with connect(own_server, head + body) as phone:
        assert read_reply(phone) == (413, "That is too much to send. The limit is 256 KB.")


def test_a_neighbours_cookie_does_not_hide_ours(own_server):
    student = Browser(Remote(own_server))
    student.edit("/", "t=123/457")
    ours = cookie_of(student).encode()
    for cookies in (
        "city=Zürich; ".encode() + ours,
        "city=Zürich; ".encode("latin-1") + ours,
        b"city=Bern\r\nCookie: " + ours + b"\r\nCookie: lake=Thun",
    ):
        request = b"GET / HTTP/1.1\r\nHost: x\r\nCookie: " + cookies + b"\r\n\r\n"
        with connect(own_server, request) as phone:
            assert "123/457" in read_reply(phone)[1], cookies

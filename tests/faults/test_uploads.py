"""Large files of predictions, sent to a real server."""

from contextlib import ExitStack

import psutil

from app.estimate.reading import predictions
from tests.faults.sockets import connect, read_reply
from tests.support import Server


def start_upload(server, size):
    head = "POST /estimate/files HTTP/1.1\r\nHost: x\r\nHX-Request: true\r\n"
    head += f"Content-Type: multipart/form-data; boundary=b\r\nContent-Length: {size}\r\n\r\n--b"
    return connect(server, head.encode())


def test_files_past_the_limit_are_refused_before_they_arrive(own_server):
    with start_upload(own_server, 2 * predictions.MAX_BYTES) as connection:
        assert read_reply(connection) == (413, "That is too much to send. The limit is 100 MB.")


def test_only_so_many_large_files_are_held_at_once_and_the_class_goes_on(tmp_path):
    # Each worker has its own limit.
    with Server(tmp_path / "data", "--workers", "1") as server, ExitStack() as connections:
        for _ in range(2):
            connections.enter_context(start_upload(server, predictions.MAX_BYTES))
        assert server.answers()
        with start_upload(server, predictions.MAX_BYTES) as third:
            status, text = read_reply(third)
    assert status == 503
    assert "busy with other large files" in text


def test_memory_returns_after_large_files(tmp_path):
    size, end = 90 * 1024**2, b"\r\n--b--\r\n"
    part = b'\r\nContent-Disposition: form-data; name="labelled"; filename="a.csv"\r\n\r\n'
    with Server(tmp_path / "data", "--workers", "1") as server:
        assert server.answers()
        processes = psutil.Process(server.process.pid).children()
        before = sum(each.memory_info().rss for each in processes)
        for _ in range(3):
            with start_upload(server, len(b"--b" + part + end) + size) as connection:
                connection.sendall(part + b"x" * size + end)
                assert read_reply(connection)[0] in (200, 400)
        assert sum(each.memory_info().rss for each in processes) - before < size

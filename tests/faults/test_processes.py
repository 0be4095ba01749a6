"""A server's processes: short of files, killed, hung up on, and started twice."""

import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack

import psutil
import pytest

from tests.faults.sockets import connect, read_reply, with_setup
from tests.support import ROOT, Browser, Remote, Server, wait_until

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="POSIX limits and signals")

REQUEST = b"GET /api/audit?a=1&b=0&r=1 HTTP/1.1\r\nHost: x\r\n\r\n"


def with_file_limit(soft, hard, more=""):
    return with_setup(f"import resource as r; r.setrlimit(r.RLIMIT_NOFILE, {soft, hard}); {more}")


def workers(server):
    children = psutil.Process(server.process.pid).children()
    return [each for each in children if "resource_tracker" not in " ".join(each.cmdline())]


@pytest.mark.parametrize(("hard", "warnings"), [(10_000, 0), (256, 1)])
def test_idle_connections_lock_nobody_out_under_a_low_file_limit(tmp_path, hard, warnings):
    server = Server(tmp_path / "data", command=with_file_limit(256, hard))
    with server, ExitStack() as idle:
        for _ in range(400):
            assert read_reply(idle.enter_context(connect(server, REQUEST)))[0] == 200
        assert Browser(Remote(server)).edit("/", "t=1/4").verdict("t") == "correct"
    assert server.log.read_text().count("open files") == warnings


def test_connections_leave_files_for_the_database_and_the_templates(tmp_path):
    setup = "from app.server import limits; limits.SHORT_TIMEOUT = 2"
    server = Server(tmp_path / "data", command=with_file_limit(256, 256, setup))
    with server, ExitStack() as idle:
        first = idle.enter_context(connect(server))
        for _ in range(300):
            idle.enter_context(connect(server))
        time.sleep(0.2)
        first.sendall(b"GET /lesson HTTP/1.1\r\nHost: x\r\n\r\n")
        assert read_reply(first)[0] == 200
        assert read_reply(idle.enter_context(connect(server, REQUEST)))[0] == 200


@pytest.mark.parametrize("start_method", ["fork", "spawn"])  # macOS and Windows spawn
def test_killed_workers_are_replaced(tmp_path, start_method):
    setup = f"import multiprocessing; multiprocessing.set_start_method({start_method!r})"
    with Server(tmp_path / "data", "--workers", "2", command=with_setup(setup)) as server:
        student = Browser(Remote(server))
        student.edit("/", "t=1/3")
        killed = wait_until(lambda: len(found := workers(server)) == 2 and found)
        for worker in killed:
            worker.kill()
        assert psutil.wait_procs(killed, timeout=5)[1] == []
        assert wait_until(server.answers)
        assert student.open("/").value("t") == "1/3"
        assert wait_until(lambda: len(workers(server)) == 2)
    assert server.process.returncode == 0


def test_a_replacement_that_is_killed_later_is_replaced_too(tmp_path):
    with Server(tmp_path / "data", "--workers", "1") as server:
        student = Browser(Remote(server))
        for text, wait in [("1/3", 0), ("1/5", 6)]:  # Granian takes anything sooner for a loop
            time.sleep(wait)
            (worker,) = workers(server)
            worker.kill()
            worker.wait(5)
            assert wait_until(server.answers)
            assert student.edit("/", f"t={text}").value("t") == text


def test_a_worker_that_cannot_start_ends_the_server(tmp_path):
    command = with_setup("import app.server.serve as it; it.start_upkeep = lambda *_: 1 / 0")
    options = ["serve", "--port", "0", "--workers", "1", "--data-dir", tmp_path]
    result = subprocess.run([*command, *options], cwd=ROOT, capture_output=True, timeout=20)
    assert result.returncode == 1
    assert b"ZeroDivisionError" in result.stderr


def hang_up(server):
    """A closed terminal signals every process."""
    processes = [psutil.Process(server.process.pid), *workers(server)]
    for process in processes:
        process.send_signal(signal.SIGHUP)
    return processes


def test_closing_the_terminal_stops_the_server(tmp_path):
    command = with_setup("import signal; signal.signal(signal.SIGHUP, signal.SIG_DFL)")
    with Server(tmp_path / "data", command=command) as server:
        hang_up(server)
        assert server.process.wait(5) == -signal.SIGHUP
        assert wait_until(lambda: not server.answers())


def test_under_nohup_closing_the_terminal_changes_nothing(tmp_path):
    with Server(tmp_path / "data", command=("nohup", sys.executable, "-m", "app")) as server:
        _, *before = hang_up(server)
        time.sleep(0.5)
        assert server.answers()
        assert workers(server) == before


def test_of_two_servers_started_together_one_gets_the_port(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with ExitStack() as stack:
        servers = []
        for name in "ab":
            options = ["serve", "--port", str(port), "--data-dir", tmp_path / name]
            pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
            server = subprocess.Popen([sys.executable, "-m", "app", *options], cwd=ROOT, **pipes)
            servers.append(stack.enter_context(server))
            stack.callback(server.terminate)
        assert sorted(server.stdout.readline() for server in servers) == [
            f"Base Rate Workshop is at http://127.0.0.1:{port}/\n",
            f"Error: Port {port} is in use. Choose another with --port.\n",
        ]

import secrets

import pytest

from tests.other_browsers import launching
from tests.other_browsers.proxy import proxy_to
from tests.other_browsers.tab import Tab
from tests.support import Remote, Server, Teacher


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server") / "data") as server:
        yield server


@pytest.fixture(scope="session", params=["firefox", "webkit"])
def driver(request, server):
    with proxy_to(server) as proxy, getattr(launching, request.param)(proxy) as driver:
        driver.set_window_size(1366, 900)
        yield driver


@pytest.fixture
def tab(driver):
    """A newcomer on plain HTTP. A script error or a CSP violation fails the test."""
    # A new name has no cookies and no storage, and costs less than a new browser.
    tab = Tab(driver, f"http://room-{secrets.token_hex(4)}.test")
    yield tab
    faults = driver.execute_script("return notedFaults()")
    driver.get("about:blank")
    assert faults == ""


@pytest.fixture
def teacher(server):
    return Teacher(Remote(server))

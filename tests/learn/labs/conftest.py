import pytest

from tests.learn.labs.screen import LabStudent
from tests.support import Browser


@pytest.fixture
def lab(app):
    """Open a lab with its numbers shown, at a beat or by a link's query."""

    def open_lab(name, beat="", link=""):
        student = LabStudent(Browser(app, whole_page=True), f"labs/{name}")
        if link:
            student.open(link)
        if beat:
            student.go(beat)
        return student

    return open_lab

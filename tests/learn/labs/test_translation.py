"""A lab's text is chosen when its page is drawn, so students can share its model."""

import re
from io import BytesIO

import pytest
from babel.messages import pofile

from app import i18n
from app.learn.labs import LABS
from tests.lab_beats import BEATS
from tests.learn.labs.screen import LabStudent
from tests.support import Browser

CATALOGUE = pofile.read_po(BytesIO((i18n.FOLDER / "messages.pot").read_bytes()))
PLACEHOLDER = r"%\(\w+\)[sd]|%%"
OWN_TEXT = """#title, #prompt, #feedback, #reminder, #takeaway, .hint, #tasks, .tiles, #picture,
    #numbers :is(th, caption, label, option)"""
# Words that belong to the engine or to an estimate, and the names of methods.
NOT_THE_LABS = {"about", "to", "Clopper", "Pearson", "Wilson", "Blaker", "Lang", "Reiczigel"}


class Marking:
    """It writes each message of the catalogue in capitals."""

    def gettext(self, message):
        if message not in CATALOGUE:
            return message
        return re.sub(f"({PLACEHOLDER})|[a-z]+", lambda it: it[1] or it[0].upper(), message)

    def ngettext(self, singular, plural, count):
        return self.gettext(singular)


def test_every_percent_sign_in_a_message_is_meant():
    """In “75% say yes”, Python would take “% s” for a placeholder."""
    texts = [text for it in CATALOGUE for text in (it.id if it.pluralizable else [it.id])]
    assert [text for text in texts if "%" in re.sub(PLACEHOLDER, "", text)] == []


@pytest.mark.parametrize("id", LABS)
def test_every_word_of_a_lab_follows_the_language_of_the_request(app, id, monkeypatch):
    english = LabStudent(Browser(app, whole_page=True), id).finish().said
    student, left = LabStudent(Browser(app, whole_page=True), id), set()
    for beat, actions in BEATS[id].items():
        student.go(beat)
        for action in (None, *actions):
            student.do(*filter(None, [action]))
            with monkeypatch.context() as patch:
                patch.setattr(i18n, "_translations", lambda _name: Marking())
                page = student.browser.edit(student.path, "hint=2")
            described = (it["aria-label"] for it in page.select("#picture [role=img]"))
            text = " ".join((page.words(OWN_TEXT), *described))
            left |= set(re.findall(r"[A-Za-z][a-z]+", text))
            student.open()
    assert left <= NOT_THE_LABS
    assert student.screen.said == english

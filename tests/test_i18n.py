import pytest

from app import i18n
from tests.support import Teacher

SPANISH = """
msgid ""
msgstr ""
"Content-Type: text/plain; charset=utf-8\\n"
"Plural-Forms: nplurals=2; plural=(n != 1);\\n"

msgid "Skip to the content"
msgstr "Saltar al contenido"

msgid "%(all)s student"
msgid_plural "%(all)s students"
msgstr[0] "%(all)s estudiante"
msgstr[1] "%(all)s estudiantes"
"""


@pytest.fixture
def bilingual(make_app, tmp_path, monkeypatch):
    (tmp_path / "es.po").write_text(SPANISH, encoding="utf-8")
    monkeypatch.setattr(i18n, "FOLDER", tmp_path)
    yield make_app()
    i18n.language.set(i18n.ENGLISH)


def test_marked_text_follows_each_requests_language_where_there_is_a_catalogue(bilingual):
    teacher = Teacher(bilingual)

    def seen(language):
        page = teacher.open(teacher.root, headers={"Accept-Language": language})
        return page.words(".skip"), page.select_one("#roster h2").texts[0]

    teacher.admit("Sam")
    assert seen("es-MX,es;q=0.9") == ("Saltar al contenido", "1 estudiante")
    teacher.admit("Zoë")
    assert seen("es") == ("Saltar al contenido", "2 estudiantes")
    assert seen("de") == ("Skip to the content", "2 students")

"""Each language's catalogue is whole, up to date and safe to use. `scripts/messages` updates it."""

import re
from io import BytesIO

import pytest
from babel.messages import Message, mofile

from app import i18n
from tests.catalogue import extracted, faults_of, forms, read

PATHS = {path.parents[1].name: path for path in i18n.FOLDER.glob("*/LC_MESSAGES/messages.po")}
every_language = pytest.mark.parametrize("path", PATHS.values(), ids=PATHS)


def keys(catalogue):
    return {(each.context, each.id) for each in catalogue if each.id}


def test_spanish_and_chinese_are_shipped():
    assert {"en", "es", "zh-Hans"} <= set(i18n.languages())


def test_every_percent_sign_in_a_message_is_meant():
    """In “75% say yes”, Python would take “% s” for a placeholder."""
    texts = [text for each in extracted() if each.id for text in forms(each.id)]
    assert [text for text in texts if "%" in re.sub(r"%\(\w+\)[sd]|%%", "", text)] == []


@every_language
def test_a_catalogue_has_todays_messages_and_no_others(path):
    assert keys(read(path)) ^ keys(extracted()) == set()


@every_language
def test_every_message_is_translated_and_keeps_its_placeholders_and_tags(path):
    catalogue = read(path)
    found = {it.id: faults_of(it, catalogue.num_plurals) for it in catalogue if it.id}
    assert {id: faults for id, faults in found.items() if faults} == {}


@every_language
def test_the_compiled_catalogue_is_current(path):
    mofile.write_mo(compiled := BytesIO(), read(path))
    with path.with_suffix(".mo").open("rb") as file:
        shipped, current = mofile.read_mo(file), mofile.read_mo(BytesIO(compiled.getvalue()))
    assert [(it.id, it.string) for it in shipped if it.id] == [
        (it.id, it.string) for it in current if it.id
    ]


@pytest.mark.parametrize(
    ("english", "translated", "fault"),
    [
        ("Next", "", "untranslated"),
        ("%(name)s has joined.", "%(nombre)s se ha unido.", "placeholders"),
        ("%(name)s has joined.", "Se ha unido.", "placeholders"),
        ("75%% say yes.", "El 75 % dice que sí.", "a lone %"),
        ("<b>Save</b> it.", "<b>Guárdalo.", "markup"),
        ("Say yes.", 'Di "sí".', "markup"),
        (("One case", "%(num)s cases"), ("Un caso", "Varios casos"), "placeholders"),
        (("One case", "%(num)s cases"), ("%(num)s casos",), "plural forms"),
    ],
)
def test_a_faulty_translation_would_be_noticed(english, translated, fault):
    assert faults_of(Message(english, translated), plural_forms=2) == [fault]


def test_an_outdated_translation_would_be_noticed():
    assert faults_of(Message("Next", "Siguiente", flags=["fuzzy"]), plural_forms=2) == ["outdated"]

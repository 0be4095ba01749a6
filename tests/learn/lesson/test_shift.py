import re

import pytest

PATH = "/lesson/shift"
ANSWERS = ("no-assumption=any", "kind=outcome", "found=180", "line=25%", "survivor=budget")


def test_every_section_has_a_check_and_every_picture_a_handle_and_a_field(student):
    sections = student.open(PATH).select("article > section[id]")
    assert [len(each.select(".question")) for each in sections] == [1] * 5
    for section in sections:
        figures = section.select(".figure")
        assert figures
        assert all(len(it.select("[data-handle]")) == len(it.select("input")) > 0 for it in figures)


def test_no_two_parts_share_an_id(student):
    ids = [each["id"] for each in student.open(PATH).select("[id]")]
    assert len(ids) == len(set(ids))


def test_the_checks_can_be_passed_alone_and_in_a_class(teacher, student):
    assert student.edit(PATH, "line=3/4").verdict("line") == "wrong"
    assert student.edit(PATH, *ANSWERS).audit == "pass"
    teacher.do("/plan", add="lesson/shift")
    assert teacher.admit("Zoë").edit(f"/class{PATH}", *ANSWERS).audit == "pass"
    assert teacher.export("students")[-1]["Reading 8: status"] == "done"


@pytest.mark.parametrize(
    ("edit", "part", "words"),
    [
        ("town=0", "town-caption", "In the town 0% say yes, and in the survey 26%."),
        ("reach=5", "reach-facts", "Shares of yes same Group sizes changed"),
        ("misrecorded=0.6", "misrecorded-facts", "Order changed"),
        ("seek=2", "seek-facts", "Ages by answer same"),
        ("both-misrecorded=0", "both-reach-facts", "Shares of yes same"),
        (
            "budget=200",
            "budget-caption",
            "find 130 of the 260 damaged. No rule finds more than 130",
        ),
        ("miss=3", "miss-caption", "the groups above 25%"),
        ("records=1/2", "records-caption", "This costs 400 euros. The lowest cost is 280 euros."),
        ("records=26%", "records-caption", "This costs 280 euros."),
        ("controls=4", "controls-caption", "27 times the odds"),
    ],
)
def test_a_figure_follows_its_setting(student, edit, part, words):
    assert words in student.edit(PATH, edit).words(f"#figure-{part}")


@pytest.mark.parametrize("value", ["0", "1", "10000", "0.0001", "x"])
def test_any_typed_value_is_drawn_or_explained(student, value):
    names = [each["name"] for each in student.open(PATH).select(".figure input")]
    assert student.edit(PATH, *(f"{name}={value}" for name in names)).status == 200


@pytest.mark.parametrize("path", ["/lesson", PATH, "/labs/shift"])
def test_the_two_populations_are_named_in_words(student, path):
    text = student.open(path).words("main")
    assert "source" in text.lower()
    assert not re.findall(r"(?<![\w'])[pq]\b", text)

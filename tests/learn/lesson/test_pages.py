import pytest


def test_each_lesson_example_opens_on_the_board(student):
    links = [a["href"] for a in student.open("/lesson").select('article a[href^="/?"]')]
    boards = {tuple(student.open(link).value(name) for name in "abr") for link in links}
    assert len(boards) == 8
    assert ("3/4", "1/4", "13/32") in boards


def test_the_lessons_checks_name_mistakes_and_can_all_be_passed(student):
    assert "the forecast from" in student.edit("/lesson", "forecast=0.6").words("#note-forecast")
    page = student.edit(
        "/lesson",
        *("branches=5/8", "which=posterior", "inverse=3/8", "forecast=9/19", "reach=incompatible"),
        *("silence=undefined", "weak=1/2", "interval=no", "invariance=no"),
    )
    assert page.audit == "pass"


def test_every_section_has_a_figure_that_moves(student):
    for section in student.open("/lesson").select("article > section[id]"):
        assert section.select(".figure :is([data-handle], [aria-pressed], .share)"), section["id"]


@pytest.mark.parametrize(
    ("edits", "part", "words"),
    [
        (["tree-t=3/4"], "#tree", "18 + 2 = 20 of the 32"),
        (["among=flagged"], "#among", "Among the 12 flagged parts, 6 are scratched"),
        (["line-r=5/8"], "#caption-line-r", "at t = 3/4"),
        (["screening-t=10%"], "#population", "sick: 950"),
        (["edge-a=1/2"], "#caption-edge-r", "The residual is 1/8"),
        (["edge-a=1/2", "edge-r=1/2"], "#caption-edge-r", "not identified"),
        (["slope-a=100%"], "#caption-slope-a", "t is 55%"),
        (["slope-a=60%"], "#caption-slope-a", "t is 75%"),
        (["slope-a=50%"], "#caption-slope-a", "no mix matches"),
        (["slope-a=much"], "#note-slope-a", "Type a number"),
    ],
)
def test_a_figure_follows_its_setting(student, edits, part, words):
    assert words in student.edit("/lesson", *edits).words(part)


def test_the_lesson_gives_the_other_names_and_the_reading_guide(student):
    page = student.open("/lesson")
    assert "P(S|+) = 1/2 positive predictive value precision" in page.words("#equivalents")
    assert page.words("#reading-guide dt") == "Section 1 Section 3 A.1 A.2 A.3 Section 4"

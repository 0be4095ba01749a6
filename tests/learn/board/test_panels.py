import pytest


@pytest.mark.parametrize(
    ("edits", "words"),
    [
        ([], "once, at t = 1/4"),
        (["preset=blind", "r=1/2"], "t is not identified"),
        (["preset=blind"], "The residual is −1/8"),
    ],
)
def test_the_forward_line_tells_the_three_classes_apart(student, edits, words):
    assert not student.open("/").select(".chart")
    assert words in student.edit("/", "panel-forward=open", *edits).words("figcaption")


def test_source_stands_beside_deployment(student):
    page = student.edit("/", "panel-source=open")
    assert (page.words("#posterior-source"), page.words("#posterior-deployment")) == ("3/4", "1/2")
    page = student.edit("/", "source=3/4", "posterior=0.9")
    assert page.words("#posterior-source") == "9/10"
    assert "the forecast from" in page.words("#note-posterior")
    assert "more than 0 and less than 1" in student.edit("/", "source=1").words("#note-source")


def test_sensitivity_is_unclamped(student):
    assert student.edit("/", "panel-sensitivity=open").words("#panel-sensitivity td b") == "1/4 1/2"
    page = student.edit("/", "delta=-1/4")
    assert page.words("#panel-sensitivity td:last-child") == "−1/4 −1/2"
    assert "not a confidence interval" in page.words("#panel-sensitivity")


@pytest.mark.parametrize(
    ("rival", "words"),
    [
        ("5/8 1/8 1/2", "Correct"),
        ("3/4 1/4 1/4", "same two rates"),
        ("5/8 1/8 0.499", "give r = 749/2000"),
        ("0 1/2 1/4", "same t"),
    ],
)
def test_a_rival_channel_is_checked_exactly(student, rival, words):
    edits = (f"rival-{name}={text}" for name, text in zip("abt", rival.split(), strict=True))
    assert words in student.edit("/", "panel-challenge=open", *edits).words("#note-rival")


def test_tickets_light_up_only_where_the_table_gives_the_students_number(student):
    def lit(*edits):
        picture = student.edit("/", *edits).select_one(".picture")
        return picture["data-lit-top"], picture["data-lit-bottom"]

    assert lit("posterior=3/16") == ("", "")
    assert lit("candidate=1/4") == ("s_pos", "s_pos s_neg n_pos n_neg")
    assert lit("reset", "t=3/8") == ("observed", "")

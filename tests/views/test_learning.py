"""The lesson, the board's panels and practice."""

import pytest

from app.core.mixture import solve
from app.workshop.generator import Case, generate, seed_for
from tests.support import Browser
from tests.walkthrough import answers


def solved(seed):
    solution = solve(generate(seed).problem)
    return answers(solution.kind, str(solution.t), str(solution.posterior))


def test_each_lesson_example_opens_on_the_board(student):
    links = [a["href"] for a in student.open("/lesson").select('article a[href^="/?"]')]
    boards = {tuple(student.open(link).value(name) for name in "abr") for link in links}
    assert len(boards) == 8
    assert ("3/4", "1/4", "13/32") in boards


def test_the_lessons_checks_name_mistakes_and_can_all_be_passed(student):
    assert "the source forecast" in student.edit("/lesson", "forecast=0.6").words("#note-forecast")
    page = student.edit(
        "/lesson",
        *("branches=5/8", "which=posterior", "inverse=3/8", "forecast=9/19", "reach=incompatible"),
        *("silence=undefined", "weak=1/2", "interval=no", "invariance=no"),
    )
    assert page.audit == "pass"


@pytest.mark.parametrize(
    ("edits", "words"),
    [
        ([], "once, at t = 1/4"),
        (["preset=blind", "r=1/2"], "every t is a crossing"),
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
    assert "the source forecast" in page.words("#note-posterior")
    assert "strictly inside" in student.edit("/", "source=1").words("#note-source")


def test_sensitivity_is_unclamped(student):
    assert student.edit("/", "panel-sensitivity=open").words("#panel-sensitivity td b") == "1/4 1/2"
    page = student.edit("/", "delta=-1/4")
    assert page.words("#panel-sensitivity td:last-child") == "−1/4 −1/2"
    assert "not a confidence interval" in page.words("#panel-sensitivity")


@pytest.mark.parametrize(
    ("rival", "words"),
    [
        ("5/8 1/8 1/2", "Correct"),
        ("3/4 1/4 1/4", "same channel"),
        ("5/8 1/8 0.499", "gives r = 749/2000"),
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


def test_a_practice_link_gives_everyone_the_same_problem(app, student):
    page = student.open("/practice")
    assert Browser(app).open(page.path).words(".lead") == page.words(".lead")


def test_practice_hides_the_panels_and_fixes_the_problem(student):
    page = student.edit("/practice/1", "panel-forward=open", "a=1", "preset=weak")
    assert not page.select(".chart")
    assert len(page.select("[data-refused]")) == 2


def test_mastery_survives_a_restart_and_a_reveal_earns_none(student, make_app):
    first, second = (seed_for(name, [Case.ENDPOINT]) for name in "xy")
    student.edit(f"/practice/{first}", *solved(first), "check", "solution=open")
    restarted = make_app()
    cookie = student.client.get_cookie(restarted.config["SESSION_COOKIE_NAME"])
    student = Browser(restarted, cookie=(cookie.key, cookie.value))
    assert "Endpoints 1 of 2" in student.open("/practice").words("#mastery")
    page = student.edit(f"/practice/{second}", "solution=open", *solved(second), "check")
    assert "Endpoints missed" in page.words("#mastery")
    following = int(student.open("/practice/next").path.rpartition("/")[2])
    assert generate(following).case is Case.ENDPOINT

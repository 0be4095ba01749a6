import pytest
from playwright.sync_api import expect

from app.core.mixture import solve
from app.learn.board.fields import PANELS
from app.learn.generator import Case, generate, seed_for
from tests.browser.driving import audit_is, by_mouse, meets_the_standards
from tests.walkthrough import answers


@pytest.mark.parametrize(
    ("path", "slip", "told", "mend"),
    [
        ("/", "t=3/8", "the share of parts that were flagged", "t=1/4"),
        ("/guide/1", "posterior=3/4", "the forecast from the old factory", "posterior=1/2"),
        ("/guide/3", "t=1/2", "a fifty-fifty guess", "t=not identified"),
        ("/?r=1/8", "t=0", "the nearest mix", "t=incompatible"),
        ("/guide/wrap-up", "interval=yes", "the error of a sample", "interval=no"),
    ],
)
@pytest.mark.whole_page
def test_a_student_is_told_which_mistake_and_recovers(visit, path, slip, told, mend):
    page = visit(path)
    note = page.locator(f"#note-{slip.partition('=')[0]}")
    by_mouse(page, slip)
    expect(note).to_contain_text(told)
    audit_is(page, "fail")
    by_mouse(page, mend)
    expect(note).to_contain_text("Correct")
    audit_is(page, "incomplete")


@pytest.mark.whole_page
def test_practice_waits_for_check_and_then_moves_on(visit):
    seed = seed_for("a story", [Case.BETWEEN_MARKERS])
    solution = solve(generate(seed).problem)
    page = visit(f"/practice/{seed}")
    by_mouse(page, f"candidate={solution.t}", *answers("unique", solution.t, solution.posterior))
    audit_is(page, "incomplete")
    by_mouse(page, "check")
    audit_is(page, "pass")
    expect(page.locator("#mastery")).to_contain_text("Other fractions 1 of 2")
    meets_the_standards(page)
    page.locator("[rel=next]").click()
    expect(page).not_to_have_url(f"/practice/{seed}")
    audit_is(page, "incomplete")


def test_the_lesson_meets_the_standards(visit):
    page = visit("/lesson")
    by_mouse(page, "inverse=19/32", "which=posterior", "solution=open")
    meets_the_standards(page)


def test_the_panels_meet_the_standards(visit):
    page = visit("/")
    by_mouse(
        page, *(f"{panel.name}=open" for panel in PANELS), "rival-a=1", "rival-b=0", "rival-t=3/8"
    )
    meets_the_standards(page)

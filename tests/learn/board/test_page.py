import pytest

from app.db.schema import workspaces
from tests.markup import Page
from tests.support import Browser
from tests.walkthrough import answers


def test_the_table_is_the_candidates(student):
    page = student.edit("/", "candidate=1/4")
    assert page.words("#table [data-cell]") == "6 (3/16) 2 (1/16) 6 (3/16) 18 (9/16)"
    assert len(page.select("#table .tickets i")) == 32


def test_the_observed_count_is_in_eighths_and_tickets(student):
    assert student.open("/").words("#observed") == "3 of every 8 reports are + (12 of 32 tickets)"


def test_the_audit_follows_every_edit(student):
    assert student.open("/").audit == "incomplete"
    assert student.edit("/", *answers("unique", "1/4", "1/2")).audit == "fail"
    assert student.edit("/", "candidate=25%").audit == "pass"
    assert student.edit("/", "preset=weak").audit == "fail"
    assert student.edit("/", "undo").audit == "pass"


def test_a_mix_that_fits_is_followed_by_the_question_that_gets_it_ticked(student):
    assert "Now say how many mixes match" in student.edit("/", "candidate=1/4").words(".status")
    assert student.edit("/", "class=unique").words(".status").startswith("2 of 4 checks")


def test_the_page_keeps_the_solution_until_asked(student):
    assert "5/16" not in student.edit("/", "r=13/32").words("#sheet")
    worked = student.edit("/", "solution=open").select_one("#solution")
    assert ["5", "16"] in [f.texts for f in worked.select("mfrac")]


def test_two_students_do_not_share_a_board(app, student):
    student.edit("/", "marker-8=S")
    assert (student.open("/").places, Browser(app).open("/").places) == ("SSSSNNNS", "SSSSNNNN")


def test_a_share_link_applies_once_and_can_be_undone(student):
    student.edit("/", "t=my work")
    reply = student.client.get("/?a=1/2&b=1/4&r=3/8&candidate=5/16")
    assert reply.location == "/"
    page = student.open("/")
    assert (page.value("a"), page.places, page.value("t")) == ("1/2", "SSsNNNNN", "")
    assert student.edit("/", "undo").value("t") == "my work"


@pytest.mark.parametrize(
    "link", ["/?a=1/2", f"/labs/states?matrix={'1' * 1900}"], ids=["short", "long"]
)
def test_only_a_browser_that_opens_a_link_stores_anything(app, db, student, link):
    app.test_client(use_cookies=False).get(link, follow_redirects=True)
    student.client.head(link, follow_redirects=True)
    with db.read() as connection:
        assert connection.execute(workspaces.select()).all() == []
    first_visit = Page(app.test_client().get(link, follow_redirects=True))
    assert link.partition("?")[2] in first_visit.select_one("#share")["href"]


@pytest.mark.parametrize(
    ("edits", "field", "value"),
    [
        (["a=0.1", "step=a-4-up"], "a", "1/4"),
        (["a=0.1", "step=a-4-down", "step=a-4-down"], "a", "0"),
        (["preset=weak", "step=a-4-up"], "a", "3/4"),
        (["step=r-32-up", "step=r-8-up"], "r", "1/2"),
        (["b=1/", "step=b-4-up"], "b", "1/2"),
    ],
)
def test_a_stepper_steps_from_the_latest_value(student, edits, field, value):
    assert student.edit("/", *edits).value(field) == value


def test_the_copied_link_opens_the_same_board(app, student):
    link = student.edit("/", "a=75 %", "b=+0.1", "candidate=1/8").select_one("#share")["href"]
    page = Browser(app).open(link)
    assert [page.value(name) for name in ("a", "b", "candidate")] == ["75 %", "+0.1", "1/8"]


@pytest.mark.parametrize("field", ["a", "b", "r", "candidate", "t", "posterior"])
def test_bad_text_is_kept_as_text_with_its_cause(student, field):
    text = '"><b id="in">1:3'
    page = student.edit("/", f"{field}={text}")
    assert (page.value(field), page.verdict(field)) == (text, "unreadable")
    assert "odds" in page.words(f"#note-{field}")
    assert not page.select("#in")


def test_a_plain_form_saves_its_fields_and_then_its_button(student):
    form = {"revision": "0", "a": "3/4", "candidate": "1/2", "t": "1/4", "edit": "marker-1=N"}
    page = student.post("/", form)
    assert (page.places, page.verdict("t"), page.value("candidate")) == (
        "NSSSNNNN",
        "correct",
        "3/8",
    )


def test_a_link_says_that_it_replaced_something_only_if_it_did(student):
    student.edit("/", "r=1/2")
    assert "Undo brings it back" in student.open("/?r=5/8").words(".banner")
    assert not student.open("/?r=5/8").select("main > .banner")
    student.edit("/", "hint=1")
    assert not student.open("/?r=5/8").select("main > .banner")


def test_an_example_keeps_its_words_in_the_copied_link(app, student):
    link = student.edit("/", "example=fraud").select_one("#share")["href"]
    assert "100,000 payments" in Browser(app).open(link).words(".lead")

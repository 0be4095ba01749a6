from io import BytesIO

import pytest

from app.courses.grading.rubric import default_rubric, rubric_entries
from app.courses.plans.file import write_plan
from tests.authored import SCENARIO
from tests.support import HTMX, Browser, Teacher, everything_stored, list_file

STEP, REPORT = "/class/guide/1", "/class/guide/conclusion"

MARKING = "/writing/1?page=guide/conclusion"


def routes(app, prefix, assignment_id=""):
    """Every method of every route, so that a new one cannot go untested."""
    values = {
        "assignment_id": assignment_id,
        "number": 1,
        "id": "guide/1",
        "paper": "key",
        "table": "students",
        "kind": "scenario",
    }
    return [
        (method, rule.build({name: values[name] for name in rule.arguments})[1])
        for rule in app.url_map.iter_rules()
        if rule.endpoint.startswith(prefix)
        for method in sorted(rule.methods & {"GET", "POST"})
    ]


def request(browser, method, path, headers=None):
    form = {"set": "paused=on", "name": "Renamed", "sure": "on", "generated": "", "tab": "a"}
    form |= {"add": "labs/shift", "ready": "20", "level": "good", "release": "1", **SCENARIO}
    form |= {"duplicate": "2", "written_at": "0", **rubric_entries(default_rubric(""))}
    file = list_file("plain") if path.endswith("/upload") else write_plan(["guide"])
    form |= {"file": (BytesIO(file), "plan.json")}
    if "/writing/" in path:
        path += "?page=guide/conclusion"
    return (
        browser.open(path, headers=headers)
        if method == "GET"
        else browser.post(path, form, headers)
    )


@pytest.mark.parametrize("who", ["member", "outsider", "other instructor", "forger"])
def test_only_the_owner_reaches_an_instructor_route(app, db, teacher, who):
    member = teacher.admit("Secret Name")
    member.edit(STEP, "t=1/7")
    assignment_id = teacher.root.rpartition("/")[2]
    browser = member if who == "member" else Browser(app) if who == "outsider" else Teacher(app)
    if who == "forger":  # a real key, filed under the wrong class
        with browser.client.session_transaction() as session:
            session["keys"] = {assignment_id: next(iter(session["keys"].values()))}
    before, guarded = everything_stored(db), routes(app, "teach.class.", assignment_id)
    assert len(guarded) > 15
    for method, path in guarded:
        for headers in (None, HTMX):
            page = request(browser, method, path, headers)
            assert page.status == 403, (method, path)
            assert "Secret Name" not in page.text
    assert everything_stored(db) == before


def test_the_owner_reaches_them_all(app):
    for number in range(len(routes(app, "teach.class."))):
        teacher = Teacher(app)
        teacher.admit("Sam").edit(REPORT, "source=Some words")
        teacher.do("/scenarios/new", **SCENARIO)
        teacher.set_homework()
        method, path = routes(app, "teach.class.", teacher.root.rpartition("/")[2])[number]
        assert request(teacher, method, path).status == 200, (method, path)


FOR_ASSISTANTS = {
    *(f"GET {path}" for path in ("/prepare", "/notes", "/key", "/students/1/guide/1", "/writing")),
    *(
        f"{method} {path}"
        for method in ("GET", "POST")
        for path in ("", "/writing/1", "/projector", "/projector/guide/1", "/students/1")
    ),
}


def test_an_assistant_can_watch_help_and_mark_and_nothing_else(app, db, teacher):
    teacher.admit("Sam").edit(REPORT, "source=Some words")
    teacher.do("/scenarios/new", **SCENARIO)
    assistant, reached = teacher.assistant(), set()
    for method, path in routes(app, "teach.class.", teacher.root.rpartition("/")[2]):
        before, page = everything_stored(db), request(assistant, method, path)
        if page.status == 200:
            reached.add(f"{method} {path.removeprefix(teacher.root)}")
        else:
            assert (page.status, everything_stored(db)) == (403, before), (method, path)
    assert reached == FOR_ASSISTANTS


def test_an_assistant_is_offered_only_what_they_can_do(teacher):
    teacher.admit("Sam").edit(REPORT, "source=Some words")
    teacher.admit("Kim")
    teacher.set_homework()
    teacher.do("/scenarios/new", **SCENARIO)
    assistant = teacher.assistant()
    for path in ("", "/prepare", "/writing", MARKING, "/students/1", "/students/1/guide/1"):
        page = assistant.open(teacher.root + path)
        for link in page.select(f'a[href^="{teacher.root}"]'):
            assert assistant.open(link["href"]).status == 200, link["href"]
        for form in page.select("form[method=post]:has(button)"):
            assert (
                f"POST {form['action'].removeprefix(teacher.root)}".split("?")[0] in FOR_ASSISTANTS
            )


def test_an_assistant_cannot_copy_the_class(teacher):
    form = {"title": "Mine", "start": teacher.root.rpartition("/")[2]}
    assert "cannot copy it" in teacher.assistant().post("/teach", form).words("#note-start")


@pytest.mark.parametrize("action", ["/assistants/revoke", "/link"])
def test_a_revoked_link_for_assistants_opens_nothing(app, db, teacher, action):
    form = teacher.look("/manage")
    old = teacher.submit(form, "/assistants").words("[data-assistant-link]")
    assert teacher.submit(form, "/assistants").words("[data-assistant-link]") == old
    assistant = teacher.assistant()
    assert old.partition("#")[2] not in repr(everything_stored(db))
    assert not teacher.do(action).select("[data-assistant-link]")
    for method, path in routes(app, "teach.class.", teacher.root.rpartition("/")[2]):
        page = request(assistant, method, path)
        assert (page.status, "has revoked this link" in page.text) == (403, True), path
    teacher.submit(form, "/assistants")  # an old form must not bring the old link back
    assert Browser(app).post("/teach/open", {"key": old}).status == 400


def test_the_instructor_who_tries_the_link_for_assistants_stays_the_instructor(teacher):
    link = teacher.do("/assistants").words("[data-assistant-link]")
    teacher.post("/teach/open", {"key": link})
    assert teacher.look("/manage").status == 200


def test_an_assistant_keeps_the_class_when_they_create_their_own(teacher):
    assistant = teacher.assistant()
    assistant.post("/teach", {"title": "Mine"})
    assert assistant.open(teacher.root).status == 200


def test_only_a_member_reaches_a_class_page(app, teacher, student):
    member, assistant = teacher.admit("Secret Name"), teacher.assistant()
    teacher.set("vote=first guide guess")
    for method, path in routes(app, "voting.") + routes(app, "work.") + routes(app, "homework."):
        for outsider in (student, teacher, assistant):
            page = request(outsider, method, path)
            assert page.status == 403 or page.path == "/join", (method, path)
        if path != "/class/leave":
            assert request(member, method, path).path.startswith("/class/"), (method, path)


def test_a_page_left_open_cannot_write_into_the_next_students_work(teacher):
    browser = teacher.admit("First")
    owner = browser.open(STEP).select_one("#activity")["data-owner"]
    browser.post("/join", {"code": teacher.code, "name": "Second"})
    assert browser.post(STEP, {"owner": owner, "tab": "a", "edit.1.0.t": "1"}, HTMX).status == 403
    assert browser.open(STEP).value("t") == ""


def test_what_happens_to_the_next_student_is_not_final_for_the_first_ones_edits(teacher):
    browser = teacher.admit("First")
    form = {"owner": browser.open(STEP).select_one("#activity")["data-owner"], "tab": "a"}
    browser.post("/join", {"code": teacher.code, "name": "Second"})
    own = {"owner": browser.open(STEP).select_one("#activity")["data-owner"], "tab": "a"}
    assert browser.post("/class/problems/1", form, HTMX).status == 403
    teacher.do("/students/2/remove", sure="on")
    assert [browser.post(STEP, each, HTMX).status for each in (form, own)] == [403, 410]


def test_the_instructor_link_works_elsewhere_until_it_is_replaced(app, teacher):
    old, tablet = teacher.look("/manage").words("[data-instructor-link]"), Browser(app)
    assert tablet.post("/teach/open", {"key": f" {old}\n"}).path == teacher.root
    new = teacher.do("/link").words("[data-instructor-link]")
    assert tablet.open(teacher.root).status == 403
    assert tablet.post("/teach/open", {"key": old}).status == 400
    assert tablet.post("/teach/open", {"key": new}).path == teacher.root


def test_secrets_are_not_stored_and_not_projected(db, teacher):
    student = teacher.admit("Secret Name")
    student.edit(STEP, "t=3/8")
    key = teacher.look("/manage").words("[data-instructor-link]").partition("#")[2]
    resume = student.open("/class/seat").words("[data-resume-code]").replace("-", "")
    teacher.set("results=on")
    projected = str(teacher.look("/projector")) + str(teacher.look("/projector/guide/1"))
    assert teacher.code in projected
    assert "Secret Name" not in projected
    for secret in (key, resume):
        assert secret not in repr(everything_stored(db)) + projected + str(teacher.look())


def test_deleting_a_class_leaves_nothing_of_it(app, db):
    kept = Teacher(app, "Kept")
    kept.admit("Stays").edit(STEP, "t=1/4")
    before = everything_stored(db)
    teacher = Teacher(app, "Doomed title")
    student = teacher.admit("Doomed name")
    student.edit("/class/guide/conclusion", "source=Doomed words")
    student.edit(STEP, "t=3/8")
    teacher.edit(f"{teacher.root}/projector/guide/1", "t=3/8")
    teacher.assistant()
    teacher.do("/scenarios/new", **SCENARIO | {"story": "Doomed story"})
    teacher.do("/plan", add="labs/response")
    teacher.submit(teacher.look(MARKING), MARKING, level="good", comment="Doomed comment")
    teacher.set_homework()
    teacher.do("/scores/1", note="Doomed note")
    teacher.use_list(b"Name,Email\nDoomed,Doomed@example.edu")
    teacher.upload_list(b"Name,Email\nDoomed too,Doomed@example.edu")
    teacher.set("vote=first guide guess")
    student.vote("8")
    teacher.set("survey=ask asleep")
    student.post("/class/vote", {"asked": "asleep", "reply": "yes"})
    assert all(
        everything_stored(db)[name]
        for name in ("ballots", "respondents", "marks", "overrides", "places", "uploads")
    )
    assert teacher.do("/delete").status == 400
    assert teacher.do("/delete", sure="on").path == "/teach"
    assert student.edit(STEP, "t=1/4").status == 410
    # These hold only the hashes of dead secrets, and a count for each address.
    after = everything_stored(db) | {"revoked": [], "guesses": before["guesses"]}
    assert {name: set(map(repr, rows)) for name, rows in after.items()} == {
        name: set(map(repr, rows)) for name, rows in before.items()
    }
    if db.file:
        assert not any(b"Doomed" in path.read_bytes() for path in db.file.parent.iterdir())


def test_a_student_can_be_renamed_and_removed(teacher):
    student, _ = teacher.admit("Rude"), teacher.admit("Other")
    student.edit(STEP, "t=3/8")
    assert teacher.do("/students/1", name="").status == 400
    teacher.do("/students/1", name="Polite")
    assert "Polite" in student.open(STEP).words(".whoami")
    teacher.do("/students/1/remove", sure="on")
    assert student.open(STEP).path == "/join"
    teacher.admit("New")
    assert [row["Number"] for row in teacher.export("students")] == ["2", "3"]
    assert teacher.export("attempts") == []

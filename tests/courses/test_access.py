"""Who reaches which route. The routes come from the application, so no new one goes untested."""

from io import BytesIO

import pytest

from app.courses.grading.rubric import default_rubric, rubric_entries
from app.courses.plans.file import write_plan
from tests.authored import SCENARIO
from tests.support import HTMX, Browser, Teacher, everything_stored, list_file

STEP, REPORT = "/class/guide/1", "/class/guide/conclusion"
MARKING = "/writing/1?page=guide/conclusion"
STAFF_ROUTES = ("teach.course.", "teach.assignment.")


def routes(app, prefixes, id):
    """Every method of every route that takes an id."""
    values = {"staff_page_id": id, "assignment_id": id, "number": 1, "id": "guide/1"}
    values |= {"paper": "key", "table": "students", "idea": "fit"}
    found = []
    for rule in app.url_map.iter_rules():
        if rule.endpoint.startswith(prefixes) and {*rule.arguments} & {*list(values)[:2]}:
            values["kind"] = "lecture" if "schedule" in rule.endpoint else "scenario"
            path = rule.build({name: values[name] for name in rule.arguments})[1]
            found += [(method, path) for method in sorted(rule.methods & {"GET", "POST"})]
    return found


def request(browser, method, path, headers=None):
    """One form serves every route."""
    form = {"set": "paused=on", "name": "Renamed", "sure": "on", "generated": "", "tab": "a"}
    form |= {"add": "labs/shift", "ready": "20", "level": "good", "release": "1", **SCENARIO}
    form |= {"duplicate": "2", "written_at": "0", **rubric_entries(default_rubric(""))}
    form |= {"start": "20", "state": "open", "student": "1", "decline": "", "refuse": ""}
    form |= {"idea": "fit", "role": "assistant", "own_name": "Me", "new_role": "co-teacher"}
    id = path.split("/")[2]
    form |= {"member": getattr(browser, "assistant_id", ""), "assignment": id}
    if path.endswith("/schedule/move"):
        form["move"] = f"{id} 0 up"
    if path.endswith("/schedule/delete"):
        del form["assignment"]
    file = list_file("plain") if path.endswith("/list/upload") else write_plan(["guide"])
    form |= {"file": (BytesIO(file), "plan.json")}
    if "/writing/" in path:
        path += "?page=guide/conclusion"
    if method == "GET":
        return browser.open(path, headers=headers)
    return browser.post(path, form, headers)


def second_week(app):
    """Its owner, looking at homework that is not the course's first assignment, and a student."""
    owner = Teacher(app).add("homework", "Week 2", "guide")
    owner.set("state=open")
    owner.do("/scenarios/new", **SCENARIO)
    student = owner.admit("Secret Name")
    student.edit(owner.page("guide/conclusion"), "source=Some words")
    owner.invite("assistant", "Helper")
    owner.assistant_id = owner.staff()["Helper"]
    return owner, student


def forger(app, owner):
    """A real key, filed under the wrong course."""
    browser = Teacher(app)
    with browser.client.session_transaction() as session:
        session["keys"] = {owner.id[:12]: session["keys"][browser.id]}
    return browser


def removed(app, owner):
    browser = owner.colleague("co-teacher", "Gone")
    owner.change_staff("Gone", remove="")
    return browser


STRANGERS = {
    "outsider": lambda app, owner: Browser(app),
    "student of another course": lambda app, owner: Teacher(app).admit("Kim"),
    "owner of another course": lambda app, owner: Teacher(app),
    "assistant of another course": lambda app, owner: Teacher(app).assistant(),
    "forger": forger,
    "removed co-teacher": removed,
}


@pytest.mark.parametrize("who", ["student", *STRANGERS])
def test_only_its_staff_reach_a_courses_staff_routes(app, db, who):
    owner, student = second_week(app)
    browser = student if who == "student" else STRANGERS[who](app, owner)
    before, guarded = everything_stored(db), routes(app, STAFF_ROUTES, owner.id)
    assert len(guarded) > 70
    for method, path in guarded:
        for headers in (None, HTMX):
            page = request(browser, method, path, headers)
            assert (page.status, "Secret Name" in page.text) == (403, False), (method, path)
    assert everything_stored(db) == before


FOR_ASSISTANTS = {
    *(f"GET {path}" for path in ("/prepare", "/notes", "/key", "/students/1/guide/1", "/writing")),
    *(
        "GET /schedule",
        "GET /students",
        "POST /students/requests",
        "POST /students/joining",
        "POST /state",
    ),
    *(
        f"{method} {path}"
        for method in ("GET", "POST")
        for path in ("", "/writing/1", "/projector", "/projector/guide/1", "/students/1")
    ),
}
FOR_OWNERS = {
    f"POST {it}"
    for it in (
        "/manage/staff",
        "/manage/staff/name",
        "/manage/staff/change",
        "/manage/link",
        "/manage/delete",
    )
}


@pytest.mark.parametrize(
    ("role", "may"),
    [
        ("owner", lambda route: True),
        ("co-teacher", lambda route: route not in FOR_OWNERS),
        # An assistant paces only lectures, and this is homework.
        (
            "assistant",
            lambda route: route in FOR_ASSISTANTS - {"POST /state", "POST ", "POST /projector"},
        ),
    ],
    ids=["owner", "co-teacher", "assistant"],
)
def test_each_role_reaches_its_own_routes_and_no_other(app, db, role, may):
    owner = browser = None
    for number in range(len(routes(app, STAFF_ROUTES, "0" * 12))):
        if not owner:
            owner, _ = second_week(app)
            browser = owner.colleague(role)
        method, path = routes(app, STAFF_ROUTES, owner.id)[number]
        before, route = everything_stored(db), f"{method} {path.removeprefix(owner.root)}"
        status = request(browser, method, path).status
        assert status == (200 if may(route) else 403), route
        if everything_stored(db) != before:
            assert status == 200, route
            owner = None


def test_an_assistant_is_offered_only_what_they_can_do_and_sees_no_score(app):
    owner, student = second_week(app)
    owner.do("/scores/1", **{"points-total": "61.25"})
    owner.admit("Kim")
    assistant = owner.assistant()
    for path in (it.split()[1] for it in FOR_ASSISTANTS if it.startswith("GET /")):
        page = assistant.open(f"{owner.root}{path}?page=guide/conclusion")
        assert (page.status, "61.25" in page.text) == (200, False), path
        for link in page.select('a[href^="/teach/"]'):
            assert assistant.open(link["href"]).status == 200, link["href"]
        for form in page.select("form[method=post]:has(button)"):
            route = "".join(form["action"].split("?")[0].partition("/teach/")[2].partition("/")[1:])
            assert f"POST {route}" in FOR_ASSISTANTS
    assert student.score(owner.page()) == "61.25 of 82"


@pytest.mark.parametrize("who", ["owner", "assistant", *STRANGERS])
def test_only_its_students_reach_a_courses_work(app, db, who):
    owner, student = second_week(app)
    owner.set("vote=first guide guess")
    staff = {"owner": lambda *_: owner, "assistant": lambda *_: owner.assistant()}
    browser = (STRANGERS | staff)[who](app, owner)
    before, guarded = everything_stored(db), routes(app, "work.", owner.id)
    assert len(guarded) > 10
    for method, path in guarded:
        page = request(browser, method, path)
        assert page.status == 403 or page.path == "/join", (method, path)
        assert "Secret Name" not in page.text
    assert everything_stored(db) == before
    for method, path in guarded:
        assert request(student, method, path).path.startswith("/class/"), (method, path)


def test_an_assistant_cannot_copy_the_course(teacher):
    form = {"title": "Mine", "start": teacher.id}
    assert "cannot copy it" in teacher.assistant().post("/teach", form).words("#note-start")


def test_a_form_cannot_name_another_courses_assignment_or_staff(app, db, teacher):
    other, _ = second_week(app)
    before = everything_stored(db)
    for action in ("copy", "delete", "move"):
        teacher.do(f"/schedule/{action}", assignment=other.id, move=f"{other.id} 0 up")
    for button in ("remove", "new_link"):
        assert (
            teacher.do("/manage/staff/change", member=other.assistant_id, **{button: ""}).status
            == 400
        )
    assert everything_stored(db) == before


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
    new = teacher.do("/manage/link").words("[data-instructor-link]")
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


def test_deleting_a_course_leaves_nothing_of_it(app, db):
    kept = Teacher(app, "Kept")
    kept.admit("Stays").edit(STEP, "t=1/4")
    before = everything_stored(db)
    teacher = Teacher(app, "Doomed title")
    student = teacher.admit("Doomed name")
    student.edit("/class/guide/conclusion", "source=Doomed words")
    student.edit(STEP, "t=3/8")
    teacher.edit(f"{teacher.root}/projector/guide/1", "t=3/8")
    teacher.colleague("assistant", "Doomed helper")
    teacher.add("lecture", "Doomed week", "20")
    Browser(app).post("/join/ask", {"code": teacher.code, "name": "Doomed asker"})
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
        for name in ("ballots", "respondents", "marks", "overrides", "roster_entries", "uploads")
    )
    assert teacher.do("/manage/delete").status == 400
    assert teacher.do("/manage/delete", sure="on").path == "/teach"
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

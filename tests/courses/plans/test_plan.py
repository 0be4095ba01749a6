import pytest

from app.core.mixture import solve
from app.courses.plans.plan import MAX_OWN_PAGES
from app.learn.generator import generate
from app.learn.guide import PAGES
from app.learn.practice.rules import PROBLEMS_TO_SOLVE
from tests.authored import CHOICE, PLAN_PAGES, SCENARIO, TEXT
from tests.support import HTMX, Browser, Teacher
from tests.walkthrough import GUIDE

ONE = "/class/guide/1"


def pages_seen_by(student):
    return [link["data-page"] for link in student.open("/class").select(".page-links a")]


def test_a_new_class_has_the_whole_guide_unless_it_starts_from_a_ready_plan(teacher):
    assert teacher.plan() == list(PAGES)
    teacher.root = teacher.post("/teach", {"title": "Short", "start": "20"}).path
    assert teacher.plan() == ["guide", "guide/1", "scenarios/1"]


def test_students_get_the_pages_in_the_order_of_the_plan(teacher):
    student = teacher.admit("Sam")
    teacher.do("/plan/ready", ready="20")
    for _ in range(2):  # each change is safe to send twice
        teacher.do("/plan", add="labs/response")
        teacher.do("/plan", move="labs/response 1 up")
        teacher.do("/plan", drop="guide")
        teacher.do("/plan", move="scenarios/1", place="0")
    assert teacher.plan() == pages_seen_by(student) == ["scenarios/1", "labs/response", "guide/1"]
    assert student.open("/class").path == "/class/scenarios/1"


def test_a_step_is_one_of_five_only_where_the_plan_has_all_five(app, teacher):
    student = Browser(app)
    student.post("/join", {"code": teacher.code, "name": "Sam"})
    assert student.open(ONE).words("#beat-links > :first-child") == "Step 1"
    teacher.do("/plan", drop="guide/4")
    assert student.open(ONE).words("#beat-links > :first-child") == "Step 1"


@pytest.mark.parametrize(
    "form", [{"drop": "x"}, {"add": "x"}, {"move": "guide 99"}, {"delete": "guide"}, {}]
)
def test_a_change_that_cannot_be_made_says_so_and_changes_nothing(teacher, form):
    page = teacher.do("/plan", **form)
    assert (page.status, bool(page.words("#plan-error")), teacher.plan()) == (
        400,
        True,
        list(PAGES),
    )


def test_the_last_page_stays_and_the_projector_leaves_a_dropped_one(teacher):
    teacher.do("/plan/ready", ready="20")
    for id in ("guide", "guide/1"):
        teacher.do("/plan", drop=id)
    assert "at least one page" in teacher.do("/plan", drop="scenarios/1").words("#plan-error")
    assert teacher.look("/projector").words(".page-name") == "Scenario 1"


def test_replacing_the_plan_loses_no_work_and_no_writing(teacher):
    student = teacher.admit("Sam")
    student.edit("/class/guide/3", *GUIDE["guide/3"])
    teacher.do("/questions/new", **CHOICE)
    for ready in ("20", "50", "20"):
        page = teacher.do("/plan/ready", ready=ready)
    assert teacher.plan() == ["guide", "guide/1", "scenarios/1"]
    assert CHOICE["prompt"] in page.words("#dropped")
    assert teacher.export("students")[0]["Step 3: status"] == "done"
    teacher.do("/plan", add="guide/3")
    assert student.open("/class/guide/3").audit == "pass"


def test_only_a_dropped_page_without_students_work_can_be_deleted(teacher):
    student = teacher.admit("Sam")
    for _ in range(2):
        teacher.do("/questions/new", **TEXT)
    student.edit("/class/questions/1", "answer=Mine")
    teacher.edit(f"{teacher.root}/projector/questions/2", "answer=A trial")
    for number in (1, 2):
        teacher.do("/plan", drop=f"questions/{number}")
    assert "cannot be deleted" in teacher.do("/plan", delete="questions/1").words("#plan-error")
    assert len(teacher.do("/plan", delete="questions/2").select("#dropped li")) == 1
    teacher.do("/questions/new", **CHOICE)
    assert student.edit("/class/questions/2", "answer=A").status == 404  # from a stale tab


def test_the_number_of_own_pages_has_a_limit(teacher):
    for _ in range(MAX_OWN_PAGES):
        teacher.add_problem()
    page = teacher.do("/questions/new", **TEXT)
    assert (page.status, page.value("prompt")) == (400, TEXT["prompt"])
    assert "40 pages of your own" in page.words("#refusal")


def test_a_copy_has_the_plan_and_no_students(teacher):
    teacher.do("/scenarios/new", **SCENARIO)
    teacher.do("/plan", drop="guide/2")
    teacher.admit("Sam").edit(ONE, "t=1/4")
    original, plan = teacher.root, teacher.plan()
    form = teacher.open(teacher.look("/schedule").select_one('[href*="copy="]')["href"])
    start = form.select_one("[name=start][checked]")["value"]
    copy = teacher.submit(form, "/teach", title="Section 2", start=start)
    assert copy.words("[data-join-code]") != teacher.code
    teacher.root = copy.path
    assert (teacher.plan(), teacher.export("students")) == (plan, [])
    teacher.do("/scenarios/1", **SCENARIO | {"title": "Changed"})
    assert teacher.open(f"{original}/scenarios/1").value("title") == SCENARIO["title"]


@pytest.mark.own_language  # a ready page is copied in its author's language
def test_a_plan_file_carries_the_plan_and_nothing_else_to_another_class(app, teacher):
    teacher.do("/plan/ready", ready="90")
    teacher.do("/scenarios/new", **SCENARIO)
    teacher.admit("Secret Name")
    data, other = teacher.client.get(f"{teacher.root}/plan.json").data, Teacher(app)
    assert b"Secret Name" not in data
    for _ in range(2):
        page = other.load_plan(data)
    assert (other.plan(), page.select("#dropped")) == (teacher.plan(), [])
    assert other.look("/key").words(".paper .card") == teacher.look("/key").words(".paper .card")


def test_a_bad_plan_file_changes_nothing(teacher):
    page = teacher.load_plan(b"Name,Mark")
    assert "not changed. This is not a plan file" in page.words("#plan-error")
    assert "Choose a plan file" in teacher.do("/plan/file").words("#plan-error")
    assert teacher.load_plan(b" " * 300_000).status == 413
    assert teacher.plan() == list(PAGES)


@pytest.mark.parametrize("whole_page", [True, False])
def test_every_built_in_page_opens_for_everyone(app, teacher, whole_page):
    student = Browser(app, whole_page=whole_page)
    student.post("/join", {"code": teacher.code, "name": "Sam"})
    for id in PLAN_PAGES:
        teacher.do("/plan", add=id)
        teacher.set(f"pace={id}", f"results={'on' if whole_page else 'off'}")
        page = student.open("/class")
        assert (page.status, page.path.startswith(f"/class/{id}")) == (200, True), id
        for path in ("", "/projector", f"/projector/{id}", f"/students/1/{id}"):
            assert teacher.look(path).status == 200, (id, path)
    assert [teacher.look(path).status for path in ("/key", "/worksheet", "/notes")] == [200] * 3


def test_a_section_of_the_lesson_asks_only_its_own_checks(teacher):
    teacher.do("/plan", add="lesson/edges")
    student = teacher.admit("Sam")
    page = student.edit("/class/lesson/edges", "reach=incompatible", "silence=undefined")
    assert (page.audit, len(page.select(".question"))) == ("pass", 2)
    assert teacher.export("students")[0]["Reading 5: status"] == "done"


def solve_it(student, path):
    solution = solve(generate(int(path.rpartition("/")[2])).problem)
    answers = (f"class={solution.kind}", f"t={solution.t}", f"posterior={solution.posterior}")
    return student.edit(path, f"candidate={solution.t}", *answers, "check")


def test_practice_in_a_class_is_done_after_a_few_problems(teacher):
    teacher.do("/plan", add="practice")
    student = teacher.admit("Sam")
    for solved in range(PROBLEMS_TO_SOLVE):
        path = student.open("/class/practice").path
        student.edit(path, "t=0.999", "check")
        assert (student.open("/class/practice").path, teacher.statuses(1)[-1]) == (path, "working")
        assert f"solved {solved + 1}" in solve_it(student, path).words("#class-goal")
    assert "credited" in student.open(ONE).select_one("[data-page=practice]")["class"]
    (row,) = teacher.export("students")
    assert (row["Practice: status"], row["Practice: wrong"]) == ("done", "3")
    assert {row["Page"] for row in teacher.export("attempts")} == {"Practice"}


def test_practice_obeys_the_pacing(teacher):
    student = teacher.admit("Sam")
    assert student.edit("/class/practice/7", "t=1").status == 404
    teacher.do("/plan", add="practice")
    teacher.set("pace=guide/1")
    assert student.open("/class/practice/7").path == ONE
    student.edit("/class/practice/7", "t=0.999", "check")
    assert teacher.attempts() == [("t", "0.999", "wrong")]
    teacher.set("pace=practice")
    assert student.open("/class/practice/7").value("t") == "0.999"


def test_a_student_is_told_to_wait_only_when_finished_and_held(teacher):
    teacher.do("/questions/new", **CHOICE)
    student, address = teacher.admit("Sam"), "/class/questions/1"
    teacher.set("pace=questions/1")
    assert not student.edit(address, "answer=A").select("#waiting")
    assert student.edit(address, "answer=B").select("#waiting")
    teacher.set("pace=")
    assert not student.open(address).select("#waiting")


@pytest.mark.parametrize(("left", "is_told"), [("questions/1", True), ("guide/2", False)])
def test_a_student_who_is_moved_while_writing_is_told_that_it_is_kept(teacher, left, is_told):
    teacher.do("/questions/new", **TEXT)
    student = teacher.admit("Sam")
    student.open(f"/class/{left}")
    teacher.set("pace=guide/1")
    poll = student.client.get(f"/class/pacing?page={left}", headers=HTMX)
    page = student.open(poll.headers["HX-Redirect"])
    assert (page.path, "Any work on it is kept" in page.text) == (ONE, is_told)

"""The queue of scores. Each test sends what is due itself, with the sender's thread stopped."""

import time
from datetime import datetime
from types import SimpleNamespace
from unittest.mock import patch

import pytest
from sqlalchemy import case

from app.courses.lti import RESULT_SCOPE, SCORE_SCOPE, grades
from app.courses.lti.queries import platforms, score_queue
from app.courses.lti.sender import ScoreSender
from app.db.schema import events, lti_students
from tests.support import Browser, Teacher
from tests.walkthrough import GUIDE

STEP = "/class/guide/1"
IN_CANVAS = "/api/lti/courses/1/line_items/1"


@pytest.fixture
def professor(app, lms, monkeypatch):
    monkeypatch.setattr(ScoreSender, "start", lambda _: None)
    lms.connect(app)
    return lms.instructor(app)


@pytest.fixture
def sam(app, lms, professor):
    """A student with 10 points that have not been sent."""
    student = lms.student(app, "s1", name="Sam")
    student.edit(STEP, *GUIDE["guide/1"])
    return student


@pytest.fixture
def send(app, db):
    """Make one try at every waiting score, as if its time had come."""

    def send(sender=app.extensions["scores"]):
        with db.write() as connection:
            waiting = lti_students.update().where(lti_students.c.send_at.is_not(None))
            connection.execute(waiting.values(send_at=0))
        sender._skipped_until.clear()
        sender.work()

    return send


def status(professor):
    return professor.open(f"{professor.root}/platform").words("tbody td")


def moment(text):
    return datetime.fromisoformat(text).timestamp()


def test_a_score_waits_and_is_then_sent_once(lms, professor, sam, send):
    assert (status(professor), "score" in lms.set()["calls"]) == ("waiting", False)
    assert "waiting to be sent" in sam.open("/class/score").words("#delivery")
    send()
    [sent] = lms.set()["scores"]
    assert (sent["userId"], sent["scoreGiven"], sent["scoreMaximum"]) == ("s1", 10, 82)
    assert status(professor).startswith("sent 10 of 82.")
    assert "has accepted" in sam.open("/class/score").words("#delivery")
    sam.edit("/class/guide/2", "t=1/7")  # an attempt that changes no score
    send()
    assert (len(lms.set()["scores"]), status(professor)[:4]) == (1, "sent")


def test_nothing_is_sent_for_a_student_who_has_earned_nothing(app, lms, professor, send):
    parts = ("source", "marginal", "mixture", "assumption")
    lms.student(app, "s1").edit("/class/guide/conclusion", *(f"{part}=asdf" for part in parts))
    send()
    assert (lms.gradebook(), status(professor)) == ({}, "nothing to send")


def test_whatever_changes_a_score_sends_it(lms, professor, sam, send):
    sam.edit("/class/guide/conclusion", "source=The old factory")
    for path, form, expected in [
        ("/writing/1?page=guide/conclusion", {"level": "partly", "written_at": "0"}, 15),
        ("/homework", {"points-guide/1": "20"}, 25),
        ("/homework", {"zone": "UTC", "due": "2020-01-01T12:00"}, 5),
        ("/scores/1", {"extension": "2090-01-01T12:00"}, 25),
        ("/plan", {"drop": "guide/1"}, 5),
        ("/scores/1", {"points-total": "0"}, 0),
    ]:
        assert professor.post(professor.root + path, form).status == 200
        send()
        assert lms.gradebook() == {"s1": expected}, form


def test_the_work_and_its_place_in_the_queue_are_saved_together(app, db, lms, professor, send):
    student = lms.student(app, "s1")
    send()

    with patch.object(score_queue, "_soon", side_effect=ConnectionError):
        assert student.edit(STEP, *GUIDE["guide/1"]).status == 500
    assert student.open(STEP).value("t") == ""


def test_a_retry_carries_the_time_of_the_work(db, lms, professor, sam, send):
    worked_at = time.time() - 3 * 24 * 3600
    with db.write() as connection:
        connection.execute(events.update().values(at=worked_at))
    lms.set(faults={"score": 503})
    send()
    lms.set(faults={})
    send()
    [sent] = lms.set()["scores"]
    assert moment(sent["submission"]["submittedAt"]) == pytest.approx(worked_at, abs=0.01)
    assert moment(sent["timestamp"]) == pytest.approx(time.time(), abs=30)


@pytest.mark.parametrize(
    ("percent", "extension", "points", "is_late"),
    [("10", "", 9, False), ("0", "", 10, True), ("0", "2090-01-01T12:00", 10, False)],
)
def test_a_platform_hears_of_lateness_only_if_nothing_was_taken_or_forgiven_here(
    lms, professor, sam, send, percent, extension, points, is_late
):
    professor.set_homework(
        zone="UTC", due="2020-01-01T12:00", late_rule="once", late_percent=percent
    )
    professor.do("/scores/1", extension=extension)
    send()
    [sent] = lms.set()["scores"]
    after_due = moment(sent["submission"]["submittedAt"]) > moment("2020-01-01T12:00Z")
    assert (sent["scoreGiven"], after_due) == (points, is_late)


@pytest.mark.parametrize(
    "faults",
    [
        *({"score": fault} for fault in (500, 429, 409, "hang", "trickle", "redirect")),
        *({"token": fault} for fault in (400, 200, "hang")),
        {"score": "lose the reply"},
    ],
    ids=str,
)
def test_a_failing_platform_loses_no_score(lms, professor, sam, send, monkeypatch, faults):
    lms.set(faults=faults)
    with monkeypatch.context() as patch:
        patch.setattr(grades, "REPLY_SECONDS", 1)
        send()
    assert status(professor).startswith("waiting The platform")
    sam.edit("/class/guide/2", *GUIDE["guide/2"])
    lms.set(faults={})
    send()
    assert (lms.gradebook(), status(professor)[:4]) == ({"s1": 20}, "sent")


def test_each_wait_is_longer_than_the_last(db, lms, professor, sam, send):
    lms.set(faults={"score": 503})
    waits = []
    for _ in range(4):
        send()
        [queued] = score_queue.of_assignment(db, professor.root.rpartition("/")[2])
        waits.append(round(queued.send_at - time.time()))
    assert waits == [2, 4, 8, 16]


def test_a_refusal_is_shown_and_the_score_can_be_sent_again(lms, professor, sam, send):
    lms.set(faults={"score": 422})
    for _ in range(3):
        send()
    assert status(professor).startswith("refused The platform answered 422")
    assert "The platform was told to fail." in status(professor)
    assert professor.open(f"{professor.root}/scores").select("#refused")
    lms.set(faults={})
    send()
    assert lms.gradebook() == {}
    page = professor.open(f"{professor.root}/platform")
    for form, count in (({}, 1), ({}, 1), ({"all": ""}, 2)):
        professor.submit(page, "/resend", **form)
        send()
        assert [each["scoreGiven"] for each in lms.set()["scores"]] == [10] * count


def test_a_token_that_a_new_key_has_spoiled_is_replaced(lms, sam, send):
    send()
    lms.set(rotate=True)
    sam.edit("/class/guide/2", *GUIDE["guide/2"])
    send()
    send()
    assert (lms.gradebook(), lms.set()["calls"].count("token")) == ({"s1": 20}, 2)


def test_work_that_arrives_while_a_score_is_being_sent_is_sent_after_it(
    app, lms, sam, send, monkeypatch
):
    post = grades.Gradebook.post

    def post_while_the_student_works(*arguments, **options):
        monkeypatch.setattr(grades.Gradebook, "post", post)
        sam.edit("/class/guide/2", *GUIDE["guide/2"])
        send(ScoreSender(app.extensions["db"]))  # another worker must wait for its turn
        post(*arguments, **options)

    monkeypatch.setattr(grades.Gradebook, "post", post_while_the_student_works)
    send()
    send()
    assert [each["scoreGiven"] for each in lms.set()["scores"]] == [10, 20]


def test_only_a_registered_host_is_called(app, db, lms, professor, send):
    other_name = lms.url.replace("localhost", "127.0.0.1")  # the same test platform
    lms.set(items=f"{other_name}/lineitems")
    lms.student(app, "s1").edit(STEP, *GUIDE["guide/1"])
    send()
    assert ("is not registered" in status(professor), "score" in lms.set()["calls"]) == (
        True,
        False,
    )
    platforms.add(db, lms.platform._replace(service_urls=[other_name]))
    send()
    assert "score" in lms.set()["calls"]


def test_scores_wait_for_a_platform_that_is_removed_and_registered_again(
    db, lms, professor, sam, send
):
    platforms.remove(db, lms.platform)
    send()
    assert "has removed this platform" in status(professor)
    platforms.add(db, lms.platform)
    send()
    assert lms.gradebook() == {"s1": 10}


def test_a_disconnected_link_sends_nothing_and_can_open_another_course(
    app, lms, professor, sam, send
):
    link = professor.open(f"{professor.root}/platform").value("link")
    professor.post(f"{professor.root}/platform/disconnect", {"link": link})
    assert lms.instructor(app).root != professor.root
    opening = lms.launch(sam, "s1").path
    send()
    assert (lms.gradebook(), sam.open(f"{opening}/1").value("t")) == ({}, "")


def test_work_done_under_a_join_code_is_sent_once_it_is_merged(app, lms, professor, send):
    professor.post(professor.root, {"set": "joining=on"})
    code, earlier = professor.open(professor.root).words("[data-join-code]"), Browser(app)
    earlier.post("/join", {"code": code, "name": "Sam"})
    earlier.edit(STEP, *GUIDE["guide/1"])
    for user in ("s1", "s2"):
        lms.student(app, user, name="Sam")
    assert professor.merge(1, 2).status == 200
    assert "different accounts" in professor.merge(1, 3).words(".banner")
    send()
    assert lms.gradebook() == {"s1": 10}
    assert lms.launch(Browser(app), "s1").value("t") == "1/4"


def test_another_class_cannot_touch_the_link(app, lms, professor, sam, send):
    link, other = professor.open(f"{professor.root}/platform").value("link"), Teacher(app)
    other.do("/platform/disconnect", link=link)
    assert "no score to send" in other.do("/platform/resend", link=link, all="").text
    send()
    assert lms.gradebook() == {"s1": 10}


def test_a_link_that_comes_back_to_a_class_sends_its_scores_again(app, lms, professor, sam, send):
    def disconnect(owner):
        link = owner.open(f"{owner.root}/platform").value("link")
        owner.post(f"{owner.root}/platform/disconnect", {"link": link})
        time.sleep(1)  # or the next class's first score would have to be tried twice

    send()
    disconnect(professor)
    other = lms.instructor(app)
    lms.student(app, "s1").edit("/class/guide", "guess=8")
    send()
    assert lms.gradebook() == {"s1": 1}
    disconnect(other)
    lms.link(professor)
    send()
    assert lms.gradebook() == {"s1": 10}


def test_scores_are_sent_once_the_link_gets_a_column_in_the_gradebook(app, lms, professor, send):
    lms.set(claims={"https://purl.imsglobal.org/spec/lti-ags/claim/endpoint": {}})
    ungraded = lms.instructor(app, link="ungraded")
    lms.student(app, "s1", link="ungraded").edit(ungraded.page("guide/1"), *GUIDE["guide/1"])
    send()
    assert status(ungraded).startswith("refused The platform has given this link no")
    lms.set(claims={})
    lms.launch(ungraded, "professor", "instructor", link="ungraded")
    send()
    assert lms.gradebook() == {"s1": 10}


def test_moodles_reason_is_read_from_the_status_line(lms, professor, sam, send):
    lms.set(faults={"score": [400, "Incorrect score <received>"]})
    for _ in range(3):
        send()
    assert status(professor) == "refused The platform answered 400: “Incorrect score <received>”."


def test_a_relaunch_sends_only_that_students_score_again(app, lms, professor, sam, send):
    lms.student(app, "s2").edit(STEP, *GUIDE["guide/1"])
    idle = lms.student(app, "s3")
    send()
    lms.set(scores=[])  # the course has been reset
    lms.launch(sam, "s1")
    lms.launch(idle, "s3")
    send()
    assert lms.gradebook() == {"s1": 10}


def test_a_teacher_in_a_students_role_has_no_score_sent(lms, professor, send):
    lms.launch(professor, "professor", "student")
    assert professor.edit(STEP, *GUIDE["guide/1"]).audit == "pass"
    send()
    assert "score" not in lms.set()["calls"]


@pytest.fixture
def canvas(lms, professor):
    """The platform acts as Canvas, with an assignment of 164 points, from the next launch on."""
    lms.set(canvas_points=164)
    return lambda: lms.set()["grades"]


def give_column(lms, path, *scopes):
    endpoint = {"scope": scopes, "lineitem": f"{lms.url}{path}?type_id=7"}
    lms.set(claims={"https://purl.imsglobal.org/spec/lti-ags/claim/endpoint": endpoint})


@pytest.mark.parametrize(
    ("path", "scopes", "is_told"),
    [
        (IN_CANVAS, [SCORE_SCOPE], True),
        (IN_CANVAS, [SCORE_SCOPE, RESULT_SCOPE], False),
        ("/lineitems/1/lineitem", [SCORE_SCOPE], False),  # as in Moodle
    ],
)
def test_the_staff_are_told_wherever_a_score_can_replace_their_grade(
    lms, professor, canvas, path, scopes, is_told
):
    give_column(lms, path, *scopes)
    pages = [lms.launch(professor, "professor", "instructor")]
    pages += [professor.look("/scores"), professor.look("/platform")]
    assert ["next score replaces it" in page.text for page in pages] == [is_told] * 3


@pytest.mark.parametrize("may_read", [True, False])
def test_canvas_gets_each_later_score_too(app, lms, professor, canvas, send, may_read):
    if not may_read:
        give_column(lms, IN_CANVAS, SCORE_SCOPE)
    student = lms.student(app, "s1")
    for number in (1, 2, 3):
        student.edit(f"/class/guide/{number}", *GUIDE[f"guide/{number}"])
        send()
        assert canvas() == {"s1": 20 * number}
    first = lms.set()["scores"][0]["https://canvas.instructure.com/lti/submission"]
    assert (first, "results" in lms.set()["calls"]) == (
        {"prioritize_non_tool_grade": True},
        may_read,
    )
    lms.set(teacher_gives={"s1": 7})
    lms.launch(student, "s1")
    send()
    assert canvas() == {"s1": 7}


@pytest.mark.parametrize("sent_before", [True, False])
@pytest.mark.parametrize("given", [0, 20, 82])
def test_a_teachers_grade_in_canvas_stays_until_it_is_cleared(
    lms, professor, canvas, sam, send, sent_before, given
):
    lms.set(canvas_points=82)
    if sent_before:
        send()
    lms.set(teacher_gives={"s1": given})
    for page in ("guide/2", "guide/3"):  # 20 points, and then 30
        sam.edit(f"/class/{page}", *GUIDE[page])
        send()
        assert canvas() == {"s1": given}
    assert status(professor).startswith("refused Canvas has a grade")
    lms.set(teacher_gives={"s1": None})
    professor.submit(professor.open(f"{professor.root}/platform"), "/resend")
    send()
    assert canvas() == {"s1": 30}


@pytest.mark.parametrize(
    "faults",
    [{"score": "lose the reply"}, {"score": 503}, {"results": 503}, {"results": 200}],
    ids=str,
)
def test_a_score_of_ours_is_never_taken_for_a_teachers(lms, canvas, sam, send, faults):
    send()
    for page, now in (("guide/2", faults), ("guide/3", {})):
        sam.edit(f"/class/{page}", *GUIDE[page])
        lms.set(faults=now)
        send()
    assert canvas() == {"s1": 60}


def test_a_relaunch_costs_no_attempt_in_canvas(lms, professor, canvas, sam, send):
    send()
    lms.launch(sam, "s1")
    send()
    assert (len(lms.set()["scores"]), status(professor)[:4]) == (1, "sent")


@pytest.mark.parametrize("zero", [0, "0", "0.0"])
def test_no_score_is_called_sent_until_canvass_column_has_points(
    lms, professor, canvas, sam, send, zero
):
    def launch_with(points):
        custom = {"https://purl.imsglobal.org/spec/lti/claim/custom": {"points_possible": points}}
        lms.set(canvas_points=float(points), claims=custom)
        lms.launch(professor, "professor", "instructor")
        send()

    launch_with(zero)
    assert (canvas(), status(professor)[:7]) == ({}, "refused")
    launch_with("41")
    assert (canvas(), status(professor)[:13]) == ({"s1": 5}, "sent 10 of 82")


@pytest.mark.parametrize(
    ("state", "longest_wait"), [("new", 2), ("sent", 2), ("leased", 30), ("failed", 900)]
)
def test_a_clock_that_is_set_back_holds_no_score_up(
    app, db, lms, professor, canvas, sam, send, monkeypatch, state, longest_wait
):
    """The server's clock was two hours ahead, and is then put right."""
    real, sender = time.time, app.extensions["scores"]
    if state == "sent":
        send()
    elif state == "failed":
        lms.set(faults={"score": 503})
        send()
        lms.set(faults={})
    sam.edit("/class/guide/2", *GUIDE["guide/2"])
    [queued] = score_queue.of_assignment(db, professor.root.rpartition("/")[2])
    if state == "leased":
        score_queue.lease(db, queued)
    with db.write() as connection:
        times = (lti_students.c[name] for name in ("send_at", "leased_until", "tried_at"))
        ahead = {it: case((it > 0, it + 7200), else_=it) for it in times}
        connection.execute(lti_students.update().values(ahead))
        connection.execute(events.update().values(at=events.c.at + 7200))
    lms.set(scores=[it | {"second": it["second"] + 7200} for it in lms.set()["scores"]])
    sender.work()
    assert canvas() != {"s1": 40}
    monkeypatch.setattr(score_queue, "time", SimpleNamespace(time=lambda: real() + longest_wait))
    sender.work()
    assert canvas() == {"s1": 40}

"""The queue of scores. Each test sends what is due itself, with the sender's thread stopped."""

import time
from datetime import datetime
from unittest.mock import patch

import pytest

from app.lti import grades
from app.lti.sender import ScoreSender
from app.store import platforms, score_queue
from app.store.schema import events, lti_students
from tests.lti.lms import post_launch
from tests.support import Browser, Teacher
from tests.walkthrough import GUIDE

STEP = "/class/guide/1"


@pytest.fixture
def professor(app, lms, monkeypatch):
    monkeypatch.setattr(ScoreSender, "start", lambda _: None)
    monkeypatch.setattr(grades, "REPLY_SECONDS", 1)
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
        time.sleep(1)  # two tries are never in one second
        sender._skipped_until.clear()
        sender.send_due()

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
        ("/writing/1?page=guide/conclusion", {"level": "partly"}, 15),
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

    with patch.object(score_queue._QUEUE_STUDENT, "run", side_effect=ConnectionError):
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
    "faults",
    [
        *({"score": fault} for fault in (500, 429, 409, "hang", "trickle", "redirect")),
        *({"token": fault} for fault in (400, 200, "hang")),
        {"score": "lose the reply"},
    ],
    ids=str,
)
def test_a_failing_platform_loses_no_score(lms, professor, sam, send, faults):
    lms.set(faults=faults)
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
        [queued] = score_queue.of_class(db, professor.root.rpartition("/")[2])
        waits.append(round(queued.send_at - time.time()))
    assert waits == [2, 4, 8, 16]


def test_a_refusal_is_shown_and_the_score_can_be_sent_again(lms, professor, sam, send):
    lms.set(faults={"score": 422})
    for _ in range(3):
        send()
    assert status(professor).startswith("refused The platform answered 422")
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

    def post_while_the_student_works(*arguments):
        monkeypatch.setattr(grades.Gradebook, "post", post)
        sam.edit("/class/guide/2", *GUIDE["guide/2"])
        send(ScoreSender(app.extensions["db"]))  # another worker must wait for its turn
        post(*arguments)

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


def test_a_disconnected_link_sends_nothing_and_can_open_another_class(
    app, lms, professor, sam, send
):
    link = professor.open(f"{professor.root}/platform").value("link")
    professor.post(f"{professor.root}/platform/disconnect", {"link": link})
    assert lms.instructor(app).root != professor.root
    lms.launch(sam, "s1")
    send()
    assert (lms.gradebook(), sam.open(STEP).value("t")) == ({}, "")


def test_work_done_under_a_join_code_is_sent_once_it_is_merged(app, lms, professor, send):
    professor.post(professor.root, {"set": "joining=on"})
    code, earlier = professor.open(professor.root).words("[data-join-code]"), Browser(app)
    earlier.post("/join", {"code": code, "name": "Sam"})
    earlier.edit(STEP, *GUIDE["guide/1"])
    for user in ("s1", "s2"):
        lms.student(app, user, name="Sam")
    merge = f"{professor.root}/students/1/merge"
    assert professor.post(merge, {"duplicate": "2", "same_person": "on"}).status == 200
    assert (
        "different accounts" in professor.post(merge, {"duplicate": "3", "same_person": "on"}).text
    )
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

    send()
    disconnect(professor)
    other = lms.instructor(app)
    lms.student(app, "s1").edit("/class/guide", "guess=8")
    send()
    assert lms.gradebook() == {"s1": 1}
    disconnect(other)
    message = lms.message(professor, "professor", "instructor")
    post_launch(professor, message)
    chosen = {"existing": professor.root.rpartition("/")[2]}
    professor.post(f"/lti/continue?state={message['state']}", chosen)
    send()
    assert lms.gradebook() == {"s1": 10}


def test_scores_are_sent_once_the_link_gets_a_column_in_the_gradebook(app, lms, professor, send):
    lms.set(claims={"https://purl.imsglobal.org/spec/lti-ags/claim/endpoint": {}})
    ungraded = lms.instructor(app, link="ungraded")
    lms.student(app, "s1", link="ungraded").edit(STEP, *GUIDE["guide/1"])
    send()
    assert status(ungraded).startswith("refused The platform has not said where")
    lms.set(claims={})
    lms.launch(ungraded, "professor", "instructor", link="ungraded")
    send()
    assert lms.gradebook() == {"s1": 10}

import time
from concurrent.futures import ThreadPoolExecutor

import jwt
import pytest
from cryptography.hazmat.primitives.asymmetric import rsa

from app.courses import lti
from app.courses.lti import keys, login
from app.courses.lti.queries import platforms
from app.courses.roster.queries import resume_codes
from tests.courses.lti.lms import post_launch
from tests.support import Browser, Teacher
from tests.walkthrough import GUIDE

STEP = "/class/guide/1"
CLAIM = "https://purl.imsglobal.org/spec/lti/claim/"
VOCABULARY = "http://purl.imsglobal.org/vocab/lis/v2/"


@pytest.fixture
def professor(app, lms):
    lms.connect(app)
    return lms.instructor(app)


def names(professor):
    return [row["Name"] for row in professor.download(f"{professor.root}/students.csv")]


def test_an_instructors_first_launch_makes_the_class_and_later_ones_open_it(app, lms):
    lms.connect(app)
    early = lms.launch(Browser(app), "s1")
    assert (early.status, "not set this link up" in early.text) == (409, True)
    browser = Browser(app)
    message = lms.message(browser, "professor", "instructor")
    assert post_launch(browser, message).value("title") == "STAT 201: Base rates"
    path, form = f"/lti/continue?state={message['state']}", {"title": "Week 3", "start": "20"}
    assert browser.post(path, form | {"title": " "}).status == 400
    cookies = dict(browser.client._cookies)
    made = browser.post(path, form)
    assert "has 22 points" in made.words("#state")
    browser.client._cookies = cookies  # the reply was lost, and the form is sent again
    root = made.path.removesuffix("/homework")
    assert browser.post(path, form).path == root
    assert len(browser.open("/teach").select(".links li")) == 1
    assert lms.launch(Browser(app), "another", "staff").path == root


def test_an_instructor_can_pick_only_a_class_that_their_browser_holds(app, lms):
    lms.connect(app)
    own, other = Teacher(app), Teacher(app)
    message = lms.message(own, "professor", "instructor")
    post_launch(own, message)
    path = f"/lti/continue?state={message['state']}"
    assert own.post(path, {"existing": other.root.rpartition("/")[2]}).status == 400
    assert own.post(path, {"existing": own.id}).select("#pick")
    assert own.post(path, {"assignment": other.id, "picked": ""}).status == 400
    assert own.post(path, {"assignment": own.id}).path == f"{own.root}/homework"
    lms.student(app, "s1", name="Sam")
    assert [row["Name"] for row in own.export("students")] == ["Sam"]
    own.do("/manage/link")
    assert lms.launch(Browser(app), "professor", "instructor").path == own.root


def test_a_student_cannot_set_up_a_link_by_posting_the_instructors_form(app, lms):
    lms.connect(app)
    student = Browser(app)
    message = lms.message(student, "s1")
    post_launch(student, message)
    assert student.post(f"/lti/continue?state={message['state']}", {"title": "Mine"}).status == 409


def test_a_student_lands_in_their_own_work_on_any_device(app, lms, professor):
    laptop = lms.student(app, "s1", name="Zoë")
    laptop.edit(STEP, "t=1/7")
    assert lms.student(app, "s2", name="Zoë").open(STEP).value("t") == ""
    assert lms.launch(Browser(app), "s1").value("t") == "1/7"
    assert laptop.open(STEP).value("t") == "1/7"
    assert names(professor) == ["Zoë", "Zoë"]


def test_a_new_resume_code_signs_out_launched_devices_and_a_launch_still_works(app, lms, professor):
    phone = lms.student(app, "s1")
    phone.edit(STEP, "t=1/7")
    professor.post(f"{professor.root}/students/1/reissue")
    assert phone.open(STEP).path == "/join"
    assert lms.launch(phone, "s1").value("t") == "1/7"
    assert names(professor) == ["Student 1"]


def test_each_link_is_an_assignment_of_one_course_with_one_roster(app, lms, professor):
    second = lms.instructor(app, link="homework-2")
    student = lms.student(app, "s1", name="Sam")
    student.edit(STEP, *GUIDE["guide/1"])
    assert lms.launch(student, "s1", name="Sam", link="homework-2").path == second.page("guide")
    student.edit(second.page("guide"), "guess=8")
    assert [[*row.values()][-3:] for row in second.export("grades")] == [["10", "1", "11"]]


@pytest.mark.parametrize(
    ("roles", "expected"),
    [
        (["membership#Learner", "institution/person#Instructor"], "student"),
        (["membership#Learner", "institution/person#Administrator"], "student"),
        (["membership/Learner#Instructor"], "student"),
        (["membership#Instructor", "membership/Instructor#TeachingAssistant"], "assistant"),
        (["membership#Instructor"], "assistant"),
        (["membership#Mentor"], "refused"),
        (["institution/person#Instructor", "system/person#Administrator"], "refused"),
        ([], "refused"),
    ],
)
def test_the_role_is_the_signed_one_in_the_course(app, lms, professor, roles, expected):
    lms.set(claims={f"{CLAIM}roles": [VOCABULARY + role for role in roles]})
    browser = Browser(app)
    message = lms.message(browser, "someone") | {"roles": "Instructor", "role": "instructor"}
    landed = post_launch(browser, message)
    reached = [browser.open(professor.root + path).status == 200 for path in ("", "/manage")]
    assert (landed.status, landed.path.startswith("/class/"), reached) == {
        "student": (200, True, [False, False]),
        "assistant": (200, False, [True, False]),
        "refused": (403, False, [False, False]),
    }[expected]


def is_refused(page, words):
    return 400 <= page.status < 500 and words in page.words("#reason")


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"claims": {"aud": "another tool"}}, "meant for another tool"),
        ({"claims": {"aud": ["workshop", "another tool"]}}, "meant for another tool"),
        ({"claims": {"azp": "another tool"}}, "meant for another tool"),
        ({"claims": {"iss": "https://another.example"}}, "does not know the course site"),
        ({"claims": {f"{CLAIM}deployment_id": "2"}}, "deployment"),
        ({"claims": {f"{CLAIM}version": "1.1"}}, "LTI 1.3 requires"),
        ({"claims": {f"{CLAIM}resource_link": "text"}}, "LTI 1.3 requires"),
        ({"claims": {f"{CLAIM}roles": [1]}}, "LTI 1.3 requires"),
        ({"claims": {"sub": ""}}, "LTI 1.3 requires"),
        ({"claims": {"sub": "a\x00"}}, "names its user"),
        ({"lifetime": -5}, "expired"),
    ],
)
def test_a_signed_launch_that_is_wrong_is_refused(app, lms, professor, change, words):
    lms.set(**change)
    assert is_refused(lms.launch(Browser(app), "s1"), words)
    assert names(professor) == []


@pytest.mark.parametrize("algorithm", ["RS256", "HS256", "none"])
def test_a_forged_launch_is_refused(app, lms, professor, algorithm):
    forger = Browser(app)
    message = lms.message(forger, "s1")
    claims = jwt.decode(message["id_token"], options={"verify_signature": False})
    claims[f"{CLAIM}roles"] = [f"{VOCABULARY}membership#Instructor"]
    key = {"RS256": rsa.generate_private_key(65537, 2048), "HS256": "k" * 32}.get(algorithm)
    token = jwt.encode(claims, key, algorithm, {"kid": lms.set()["key_id"]})
    fetches = lms.set()["calls"].count("keys")
    for _ in range(5):
        assert is_refused(post_launch(forger, message | {"id_token": token}), "not signed by")
    assert lms.set()["calls"].count("keys") <= fetches + 2
    assert forger.open(professor.root).status == 403
    assert post_launch(forger, message).path.startswith("/class/")  # its real launch still works


def test_a_launch_works_once_even_on_another_worker(app, make_app, lms, professor):
    student = Browser(app)
    message = lms.message(student, "s1")
    assert post_launch(student, message).path.startswith("/class/")
    for browser in (student, Browser(make_app())):
        assert is_refused(post_launch(browser, message), "used already")
    assert is_refused(post_launch(student, message | {"state": "new"}), "does not answer a login")
    student.sign_out()
    assert is_refused(student.open(f"/lti/continue?state={message['state']}"), "launch is over")


def test_of_two_copies_that_arrive_together_one_is_accepted(app, lms, professor):
    message = lms.message(Browser(app), "s1")
    with ThreadPoolExecutor(4) as threads:
        replies = threads.map(
            lambda _: app.test_client().post("/lti/launch", data=message), range(4)
        )
    assert sorted(reply.status_code for reply in replies) == [303, 401, 401, 401]


def test_a_launch_cannot_be_planted_in_another_browser(app, lms, professor):
    victim = Browser(app)
    assert is_refused(post_launch(victim, lms.message(Browser(app), "s1")), "another browser")
    assert victim.open("/class").path == "/join"


def test_a_login_expires(app, lms, professor, monkeypatch):
    monkeypatch.setattr(login, "LOGIN_SECONDS", -1)
    assert is_refused(lms.launch(Browser(app), "s1"), "expired")


def test_a_clock_that_is_set_back_does_not_revive_a_login(app, lms, professor, monkeypatch):
    student = Browser(app)
    message, earlier = lms.message(student, "s1"), time.time() - 7200
    monkeypatch.setattr(time, "time", lambda: earlier)
    assert is_refused(post_launch(student, message), "expired")


def test_a_clock_that_is_set_back_does_not_shut_a_regular_out(app, lms, professor, monkeypatch):
    monkeypatch.setattr(resume_codes, "EXPIRING_CODES_KEPT", 2)
    devices, earlier = [lms.student(app, "s1") for _ in range(2)], time.time() - 7200
    monkeypatch.setattr(time, "time", lambda: earlier)
    devices.append(lms.student(app, "s1"))
    assert [each.open(STEP).path for each in devices] == ["/join", STEP, STEP]


@pytest.mark.parametrize("link", ["homework-1", "homework-2"])
def test_a_teacher_who_switches_role_gets_the_preview_in_all_their_course(
    app, lms, professor, link
):
    second = lms.instructor(app, link="homework-2")
    lms.launch(Browser(app), "colleague", "staff")
    colleague = Browser(app)
    page = lms.launch(colleague, "colleague", "student", link=link)
    assert "Nothing that you do here counts" in page.text
    assert colleague.edit(f"{page.path}/1", *GUIDE["guide/1"]).audit == "pass"
    assert (names(professor), names(second), colleague.open(professor.root).status) == ([], [], 403)


def test_canvass_test_student_gets_the_preview(app, lms, professor):
    test_user = "http://purl.imsglobal.org/vocab/lti/system/person#TestUser"
    lms.set(claims={f"{CLAIM}roles": [f"{VOCABULARY}membership#Learner", test_user]})
    assert "Preview" in lms.student(app, "test").open(STEP).words(".masthead")
    assert names(professor) == []


def test_a_preview_from_a_launch_ends_when_its_holder_is_removed(app, lms, professor):
    lms.launch(Browser(app), "colleague", "staff", name="Kim")
    previewer = lms.student(app, "colleague")
    professor.change_staff("Kim", remove="")
    assert previewer.open(STEP).path == "/join"


def test_a_teacher_of_one_course_is_a_student_in_another(app, lms, professor):
    lms.launch(Browser(app), "colleague", "staff")
    lms.set(course="course-2")
    other = lms.instructor(app, link="other")
    lms.student(app, "colleague", name="Kim", link="other")
    assert names(other) == ["Kim"]


def test_a_student_who_is_staff_for_a_while_keeps_their_work(app, lms, professor):
    student = lms.student(app, "s1", name="Sam")
    student.edit(STEP, "t=1/7")
    assert "also student number 1" in lms.launch(student, "s1", "staff").words(".banner")
    assert lms.launch(student, "s1").value("t") == "1/7"
    assert student.open(professor.root).status == 403


def test_someone_who_was_staff_by_mistake_can_be_made_a_student(app, lms, professor):
    lms.launch(Browser(app), "s1", "staff", name="Sam")
    lms.student(app, "s1", name="Sam")
    assert names(professor) == []
    professor.change_staff("Sam", remove="")
    lms.student(app, "s1", name="Sam")
    assert names(professor) == ["Sam"]


def test_a_removed_platform_launches_nothing(app, db, lms, professor):
    student = Browser(app)
    message = lms.message(student, "s1")
    platforms.remove(db, lms.platform)
    assert is_refused(post_launch(student, message), "does not know the course site")
    assert is_refused(student.open(f"/lti/login?iss={lms.url}&login_hint=1"), "does not know")


@pytest.mark.parametrize("keeps_its_id", [False, True])
def test_a_platforms_new_key_is_taken_at_once_and_its_old_one_is_not(
    app, lms, professor, keeps_its_id
):
    stale = Browser(app)
    signed_with_the_old_key = lms.message(stale, "s0")
    lms.set(rotate=True, **({"key_id": lms.set()["key_id"]} if keeps_its_id else {}))
    lms.student(app, "s1")
    assert is_refused(post_launch(stale, signed_with_the_old_key), "not signed by")


@pytest.mark.parametrize("fault", [500, "hang", "trickle", "redirect"])
def test_a_launch_can_be_tried_again_when_the_keys_could_not_be_had(
    app, lms, professor, monkeypatch, fault
):
    monkeypatch.setattr(keys, "PAUSE_SECONDS", 0)
    lms.set(rotate=True, faults={"keys": fault})
    student = Browser(app)
    message, began = lms.message(student, "s1"), time.monotonic()
    with monkeypatch.context() as patch:  # a busy machine needs longer for the second try
        patch.setattr(keys, "FETCH_SECONDS", 0.5)
        page = post_launch(student, message)
    assert (page.status, time.monotonic() - began < 5) == (503, True)
    lms.set(faults={})
    again = {name: page.value(name) for name in ("id_token", "state")}
    assert post_launch(student, again).path.startswith("/class/")


def test_known_keys_serve_while_the_platform_is_down(app, lms, professor, monkeypatch):
    monkeypatch.setattr(keys, "FRESH_SECONDS", 0)
    lms.set(faults={"keys": 503})
    lms.student(app, "s1", name="Sam")
    assert names(professor) == ["Sam"]


def test_a_frame_gets_one_button_and_no_other_page_can_be_framed(app, lms, professor):
    asked = {"iss": lms.url, "login_hint": "<s1>"}
    reply = app.test_client().post("/lti/login", data=asked, headers={"Sec-Fetch-Dest": "iframe"})
    assert ("Set-Cookie" in reply.headers, reply.text.count("<a ")) == (False, 1)
    assert "frame-ancestors" not in reply.headers["Content-Security-Policy"]
    for path in ("/", "/teach", professor.root):
        assert (
            "frame-ancestors 'none'"
            in professor.client.get(path).headers["Content-Security-Policy"]
        )


def test_the_keys_are_public_ones_and_stay_the_same(app, make_app):
    [key] = app.test_client().get("/lti/keys").json["keys"]
    assert key.keys() == {"kty", "n", "e", "kid", "alg", "use"}
    assert make_app().test_client().get("/lti/keys").json == {"keys": [key]}


def test_without_the_extra_the_routes_say_so(student, monkeypatch):
    monkeypatch.setattr(lti, "is_installed", lambda: False)
    for path in ("keys", "login", "launch", "continue"):
        assert is_refused(student.open(f"/lti/{path}"), "[lti] extra")

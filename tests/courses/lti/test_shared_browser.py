"""One person's launch ends what the browser's last person had from theirs."""

import pytest

from app.courses.lti.platforms import Launch
from app.courses.lti.queries import launches, platforms
from tests.courses.lti.lms import post_launch
from tests.support import Browser, Teacher

STEP = "/class/guide/1"
ROLES = "https://purl.imsglobal.org/spec/lti/claim/roles"
IN_COURSE = "http://purl.imsglobal.org/vocab/lis/v2/membership"
TEST_USER = "http://purl.imsglobal.org/vocab/lti/system/person#TestUser"


@pytest.fixture
def shared(app, lms):
    """A browser in which an instructor has set a link up."""
    lms.connect(app)
    return lms.instructor(app)


def launch_as(lms, browser, user, role, **more):
    lms.set(claims={ROLES: [IN_COURSE + role]})
    page = lms.launch(browser, user, **more)
    lms.set(claims={})
    return page


def opens(browser, *roots):
    return [browser.open(root).status == 200 for root in roots]


@pytest.mark.parametrize(
    ("role", "link", "status"),
    [
        ("#Learner", "homework-1", 200),
        ("#Learner", "not set up", 409),
        ("#Mentor", "homework-1", 403),
        ("#Instructor", "not set up", 200),
    ],
)
def test_another_persons_launch_ends_every_class_and_the_preview(
    app, lms, shared, role, link, status
):
    roots = [shared.root]
    for name in "ab":
        lms.set(course=name)
        roots.append(lms.instructor(app, link=name).root)
        lms.launch(shared, "professor", "instructor", link=name)
    lms.set(course="course-1" if link == "homework-1" else "another")
    shared.post(f"{shared.root}/preview")
    assert opens(shared, *roots) == [True] * 3
    assert launch_as(lms, shared, "next", role, link=link).status == status
    assert opens(shared, *roots) == [False] * 3
    assert "Preview" not in shared.open("/class").text
    assert not shared.open("/teach").select(".links a")


@pytest.mark.parametrize("reply_arrives", [True, False])
def test_a_spare_key_does_not_bring_the_class_back(lms, shared, reply_arrives):
    page = shared.open(f"{shared.root}/manage")
    with shared.losing_replies():
        shared.submit(page, "/manage/link")
    if reply_arrives:
        assert opens(shared, shared.root) == [True]
    lms.launch(shared, "s1")
    assert opens(shared, shared.root, "/teach", shared.root) == [False, True, False]


def test_a_cookie_from_before_launches_were_noted_loses_its_linked_classes(lms, shared):
    with shared.client.session_transaction() as session:
        del session["person"]
    lms.launch(shared, "s1")
    assert opens(shared, shared.root) == [False]


def test_a_launched_class_ends_even_if_its_link_has_been_disconnected(app, lms, shared):
    lms.instructor(app, link="other")
    link = shared.open(f"{shared.root}/platform").value("link")
    shared.post(f"{shared.root}/platform/disconnect", {"link": link})
    lms.launch(shared, "s1", link="other")
    assert opens(shared, shared.root) == [False]


@pytest.mark.parametrize(
    ("user", "roles", "is_kept"),
    [
        ("s1", [f"{IN_COURSE}#Learner"], False),
        ("a parent", [f"{IN_COURSE}#Mentor"], False),
        ("professor", [f"{IN_COURSE}#Learner"], True),  # Moodle's “Switch role”
        ("student view", [f"{IN_COURSE}#Learner", TEST_USER], True),
    ],
)
def test_a_students_launch_ends_every_staff_link_but_a_teachers_trial_does_not(
    app, lms, shared, user, roles, is_kept
):
    owner = Teacher(app)
    form = owner.open("/teach")
    with owner.losing_replies():
        unconfirmed = owner.submit(form, "/teach", title="Its reply was lost").path
    lms.launch(owner, "professor", "instructor")
    lms.set(claims={ROLES: roles})
    lms.launch(owner, user)
    assert opens(owner, owner.root, unconfirmed, shared.root) == [is_kept, is_kept, False]


def test_a_class_is_not_lost_when_its_platform_has_been_removed(app, db, lms):
    lms.connect(app)
    owner = Teacher(app)
    old = platforms.add(db, lms.platform._replace(client_id="last year's"))
    launch = Launch(old.id, old.issuer, "old link", "", "professor", "instructor", "", [], "")
    launches.connect(db, launch, owner.id)
    platforms.remove(db, old)
    assert lms.launch(owner, "professor", "instructor").select("[name=existing]")
    assert opens(owner, owner.root) == [True]


def test_back_after_setting_a_link_up_leads_to_its_class_and_opens_nothing(app, lms, shared):
    lms.set(course="course-2")
    message = lms.message(shared, "professor", "instructor", link="new")
    post_launch(shared, message)
    address = f"/lti/continue?state={message['state']}"
    root = shared.post(address, {"title": "New"}).path.removesuffix("/homework")
    assert [shared.open(address).path, shared.post(address, {"title": "New"}).path] == [root] * 2
    lms.launch(shared, "professor", "student")
    assert (shared.open(address).status, Browser(app).open(address).status) == (403, 401)


def test_back_does_not_finish_the_launch_of_the_person_before(app, lms, shared):
    choosing = lms.message(shared, "professor", "instructor", link="new")
    post_launch(shared, choosing)
    unanswered = lms.message(shared, "professor", "instructor")
    lms.launch(shared, "s1")
    assert shared.post(f"/lti/continue?state={choosing['state']}", {"title": "Mine"}).status == 401
    assert post_launch(shared, unanswered).status == 401
    assert opens(shared, shared.root) == [False]


def test_one_person_can_launch_in_two_tabs_at_once(app, lms, shared):
    browser = Browser(app)
    messages = [lms.message(browser, "s1") for _ in range(2)]
    assert [post_launch(browser, each).path for each in messages] == ["/class/guide"] * 2


@pytest.mark.parametrize(
    ("role", "link"),
    [("#Instructor", "homework-1"), ("#Learner", "not set up"), ("#Mentor", "homework-1")],
)
def test_a_students_seat_ends_with_another_persons_launch(app, lms, shared, role, link):
    for browser in (lms.student(app, "s1", name="Sam"), Teacher(app).admit("Sam")):
        launch_as(lms, browser, "next", role, link=link, name="Kim")
        assert browser.open("/class/seat").path == "/join"


def test_a_students_own_refused_launch_leaves_their_seat(app, lms, shared):
    for browser in (lms.student(app, "s1", name="Sam"), Teacher(app).admit("Sam")):
        assert lms.launch(browser, "s1", link="not set up", name="Sam").status == 409
        assert browser.open(STEP).path == STEP


def test_those_who_came_by_a_launch_are_told_that_it_brings_them_back(app, lms, shared):
    for browser in (lms.student(app, "s1"), shared):
        page = browser.open("/sign-out")
        assert ("Open the link in your course" in page.text, page.select("[name=sure]")) == (
            True,
            [],
        )
    unfinished = lms.message(shared, "professor", "instructor")
    shared.submit(page, "/sign-out")
    assert (opens(shared, shared.root), post_launch(shared, unfinished).status) == ([False], 401)
    assert lms.launch(shared, "professor", "instructor").path == shared.root


def test_nobody_is_sent_to_a_link_that_no_longer_opens_the_class(app, lms, shared):
    student, link = lms.student(app, "s1"), shared.open(f"{shared.root}/platform").value("link")
    earlier = student.open("/sign-out")
    shared.post(f"{shared.root}/platform/disconnect", {"link": link})
    assert shared.open("/sign-out").select("[name=sure]")
    assert "Ask your instructor for a resume code" in student.submit(earlier, "/sign-out").text

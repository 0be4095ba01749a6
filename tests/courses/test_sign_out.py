from tests.support import Browser, Teacher

STEP = "/class/guide/1"


def sign_out(browser):
    page = browser.open("/sign-out")
    assert browser.submit(page, "/sign-out", sure="on").path in ("/join", "/teach")
    return page


def test_only_a_browser_that_is_signed_in_is_offered_it(teacher, student):
    member = teacher.admit("Sam")
    pages = [
        teacher.look(),
        teacher.assistant().open("/"),
        member.open(STEP),
        student.open("/join"),
    ]
    assert [page.words(".masthead .sign-out") for page in pages] == ["Sign out"] * 3 + [""]


def test_a_student_is_shown_the_code_that_brings_them_back(teacher):
    student = teacher.admit("Sam")
    student.edit(STEP, "t=1/7")
    assert student.submit(student.open("/sign-out"), "/sign-out").status == 400
    assert student.open(STEP).value("t") == "1/7"
    code = sign_out(student).words("[data-resume-code]")
    assert student.open(STEP).path == "/join"
    student.post("/join", {"resume": code})
    assert student.open(STEP).value("t") == "1/7"


def test_staff_are_shown_a_working_link_for_each_class_that_they_lose(app, teacher):
    browser = teacher.assistant()
    own = browser.submit(browser.open("/teach"), "/teach", title="Mine").path
    form = browser.open("/teach")
    browser.post(f"{own}/preview")
    with browser.losing_replies():
        unconfirmed = browser.submit(form, "/teach", title="Its reply was lost").path
    roots, links = {teacher.root, own, unconfirmed}, sign_out(browser).select("[data-staff-link]")
    assert {browser.open(root).status for root in roots} == {403}
    assert browser.open(STEP).path == "/join"
    assert {browser.post("/teach/open", {"key": link.text}).path for link in links} == roots
    assert browser.open(f"{teacher.root}/manage").status == 403


def test_a_class_that_the_page_did_not_show_is_not_given_up(teacher):
    earlier = teacher.open("/sign-out")
    newer = teacher.post("/teach", {"title": "Newer"}).path
    page = teacher.submit(earlier, "/sign-out", sure="on")
    assert ("not signed out yet" in page.text, len(page.select("[data-staff-link]"))) == (True, 2)
    assert teacher.open(newer).status == 200


def test_a_second_press_is_told_the_same(teacher):
    page = sign_out(teacher)
    assert "You are signed out" in teacher.submit(page, "/sign-out", sure="on").text


def test_back_after_signing_out_does_not_ask_for_it_again(teacher):
    sign_out(teacher)
    page = teacher.open("/sign-out")
    assert ("You are signed out" in page.text, page.select("main button")) == (True, [])


def test_work_outside_a_class_stays_because_nothing_could_bring_it_back(app):
    browser = Browser(app)
    browser.edit("/", "t=1/7")
    browser.post("/join", {"code": Teacher(app).code, "name": "Sam"})
    sign_out(browser)
    assert browser.open("/").value("t") == "1/7"

"""Three weeks with a co-teacher, from the list to the gradebook and the report.

The hand calculation. Homework 1 has two pages of 6 points, with three problems each, and a wrong
choice halves a problem's points. Homework 2 has a report of 10 points.

          Homework 1              Homework 2                      total
    Ann   6 + 6              12   “Good”, 100%               10   22
    Bob   2 + 1 + 2, and 0    5   “Partly right”, 50%         5   10
    Cy    none                0   set by the co-teacher     7.5  7.5

          before                      after
    Ann   misses forecast, moved      all right
    Bob   misses forecast             misses forecast
    Cy    misses blind                does not take it
"""

import csv
import re

import pytest
from playwright.sync_api import expect

from tests.browser.driving import PHONE, READING_MS, by_mouse, judged, meets_the_standards, open_tab
from tests.courses.learning.answering import QUESTIONS, answer_for, right_and_mistaken

NAMES = {"1001": "Ann Lee", "1002": "Bob Kim", "1003": "Cy Ruiz", "1004": "Di Absent"}
POINTS = {
    "Homework 1": {"ideas/positive-result": "6", "ideas/old-forecast": "6"},
    "Homework 2": {"guide/conclusion": "10"},
}


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def on_schedule(teacher, title):
    open_tab(teacher, "Schedule")
    return teacher.locator("#schedule li").filter(has_text=title)


def set_up(visit):
    """Gives the owner's page, the co-teacher's, and the join code."""
    owner = visit("/teach", timezone_id="Europe/Berlin")
    owner.fill("[name=title]", "Statistics 201")
    owner.locator("[value=three-weeks]").check()
    button(owner, "Create it").click()
    code = owner.inner_text("[data-join-code]")
    open_tab(owner, "Students")
    open_tab(owner, "Upload a list")
    rows = "".join(f"{name},{id}\n" for id, name in NAMES.items())
    file = {"name": "list.csv", "mimeType": "text/csv", "buffer": f"Name,ID\n{rows}".encode()}
    owner.set_input_files("[name=file]", file)
    button(owner, "Read the file").click()
    button(owner, "Use this list").click()
    open_tab(owner, "Settings")
    owner.get_by_label("Their name").fill("Kim")
    owner.locator("#invite").get_by_label("Co-teacher").check()
    button(owner, "Make their link").click()
    colleague = visit(owner.text_content("[data-staff-link]"), timezone_id="Europe/Berlin")
    colleague.wait_for_url("**/schedule")
    meets_the_standards(owner)
    return owner, colleague, code


def join(visit, code, id):
    student = visit(f"/join?code={code}", viewport=PHONE)
    for field, text in (("name", NAMES[id]), ("student_id", id)):
        student.fill(f"[name={field}]", text)
        student.keyboard.press("Enter")
    student.wait_for_url("**/course")
    return student


def start(student, title):
    open_tab(student, "My course")
    student.locator(".to-do").filter(has_text=title).locator(".button").click()


def take_check(student, title, mistaken=()):
    start(student, title)
    for number, question in enumerate(QUESTIONS, 1):
        expect(student.locator("#audit")).to_contain_text(f"Question {number} of 8")
        answer = answer_for(question, student.inner_text("#story"), mistaken)
        student.check(f'[name="{question}"][value="{answer}"]')
        student.dblclick("#give") if number == 1 else student.click("#give")
    expect(student.locator("h1")).to_have_text("You have answered every question")


def practise(student, question, mistaken=()):
    for name in ("bottles", "bags", "trees"):
        story = student.inner_text(f"#question-{name} > p >> nth=0")
        by_mouse(student, f"{name}={right_and_mistaken(question, story)[name in mistaken]}")


def give_homework(teacher, title):
    on_schedule(teacher, title).get_by_role("link", name="Edit").click()
    teacher.fill("[name=due]", "2090-03-20T23:59")
    for field in teacher.locator("#points input").all():
        field.fill(POINTS[title].get(field.get_attribute("name").removeprefix("points-"), "0"))
    button(teacher, "Save, and give it to students").click()


def lecture(teacher, title, students, first_page):
    button(on_schedule(teacher, title), "Start the lecture").click()
    for student in students:
        student.wait_for_url(f"**/{first_page}")
    button(teacher, "End the lecture").click()
    expect(button(teacher, "Start the lecture again")).to_be_visible()


def texts(page, selector):
    return [re.sub(r"\s+", " ", it).strip() for it in page.locator(selector).all_inner_texts()]


@pytest.mark.whole_page
def test_three_weeks_with_a_co_teacher(visit):
    owner, colleague, code = set_up(visit)
    button(on_schedule(owner, "Check before"), "Give it to students").click()
    ann, bob, cy = students = [join(visit, code, id) for id in list(NAMES)[:3]]
    for student, mistaken in ((ann, ["forecast", "moved"]), (bob, ["forecast"]), (cy, ["blind"])):
        take_check(student, "Check before", mistaken)
    button(on_schedule(colleague, "Check before"), "Close the check").click()
    expect(cy.locator("#result")).to_contain_text("Right answers: 7")
    meets_the_standards(cy)

    lecture(owner, "1. Tests", students, "lesson/refresher")
    give_homework(colleague, "Homework 1")
    for student in (ann, bob):
        start(student, "Homework 1")
    practise(bob, "forecast", mistaken=["bags"])
    meets_the_standards(bob)
    practise(bob, "forecast")
    practise(ann, "forecast")
    start(ann, "Homework 1")
    practise(ann, "moved")

    lecture(colleague, "2. Finding", students, "guide")
    give_homework(owner, "Homework 2")
    for student in (ann, bob):
        start(student, "Homework 2")
        student.fill("[name=source]", "The old factory")
        student.locator("[name=source]").blur()
        judged(student)
    on_schedule(colleague, "Homework 2").get_by_role("link", name="Mark 2 answers").click()
    colleague.click("#start-marking")
    for name, level in (("Ann Lee", "good"), ("Bob Kim", "partly")):
        expect(colleague.locator("#whose")).to_contain_text(name)
        colleague.wait_for_timeout(READING_MS)
        colleague.click(f"[name=level][value={level}]")
    open_tab(owner, "Grades")
    open_tab(colleague, "Grades")
    open_tab(colleague, "Cy Ruiz")
    colleague.locator("#work li").filter(has_text="Homework 2").get_by_text("Change").click()
    colleague.fill("[name=points-total]", "7.5")
    colleague.keyboard.press("Enter")
    expect(colleague.locator("#history")).to_contain_text("Kim")
    expect(owner.locator("#student-3 .total")).to_have_text("7.5")  # with no reload

    lecture(owner, "3. How far", students, "guide/wrap-up")
    button(on_schedule(owner, "Check after"), "Give it to students").click()
    take_check(ann, "Check after")
    take_check(bob, "Check after", ["forecast"])
    button(on_schedule(owner, "Check after"), "Close the check").click()
    meets_the_standards(owner)

    open_tab(owner, "Grades")
    assert texts(owner, "#gradebook tbody tr") == [
        *(
            "Mean 13.17 5.67 7.5",
            "Ann Lee no. 1 22 12 10",
            "Bob Kim no. 2 10 5 5",
            "Cy Ruiz no. 3 7.5 0 7.5*",
        )
    ]
    meets_the_standards(owner)
    owner.check("[name=with-total]")
    with owner.expect_download() as download:
        button(owner, "Download the gradebook file").click()
    assert list(csv.reader(download.value.path().read_text("utf-8-sig").splitlines())) == [
        ["Name", "ID", "Homework 1", "Homework 2", "Total of Statistics 201"],
        ["Ann Lee", "1001", "12", "10", "22"],
        ["Bob Kim", "1002", "5", "5", "10"],
        ["Cy Ruiz", "1003", "0", "7.5", "7.5"],
    ]

    open_tab(colleague, "Learning")
    expect(colleague.locator("#ideas h2")).to_contain_text("the 2 students who took both checks")
    same = "100% → 100%"
    assert texts(colleague, "[data-shares]") == ["0% → 50%", same, "50% → 100%", *[same] * 4]
    assert texts(colleague, "#help [data-mistake] bdi") == [
        *("Bob Kim", "Check before", "Homework 1", "Check after")
    ]
    meets_the_standards(colleague)
    open_tab(bob, "My course")
    colleague.click("#idea-positive-result .idea a")
    meets_the_standards(colleague)
    button(colleague, "Suggest practice to 1 student").click()
    expect(bob.locator("#suggested")).to_contain_text("A positive result depends on the base rate")
    meets_the_standards(bob)
    open_tab(colleague, "See the answers")
    expect(colleague.locator(".evidence li")).to_have_count(3)
    meets_the_standards(colleague)


def test_a_student_who_lost_their_code_is_let_in_while_they_wait(visit):
    owner, _, code = set_up(visit)
    join(visit, code, "1001")
    phone = visit(f"/join?code={code}", viewport=PHONE)
    open_tab(phone, "I have lost my code")
    phone.fill("[name=name]", "Ann Lee")
    phone.keyboard.press("Enter")
    shown = phone.inner_text("[data-request-code]")
    meets_the_standards(phone)
    open_tab(owner, "Students")
    meets_the_standards(owner)
    button(owner.locator(f"#request-{shown}"), "Let them in").dblclick()
    expect(phone.locator(".whoami")).to_contain_text("Ann Lee")


def test_a_lecture_that_starts_waits_for_a_student_who_is_typing(visit):
    owner, _, code = set_up(visit)
    give_homework(owner, "Homework 2")
    ann, bob = students = [join(visit, code, id) for id in ("1001", "1002")]
    for student in students:
        start(student, "Homework 2")
    ann.locator("[name=source]").press_sequentially("The old")
    button(on_schedule(owner, "1. Tests"), "Start the lecture").click()
    bob.wait_for_url("**/lesson/refresher")
    with ann.expect_response("**/pacing?*") as poll:
        pass
    assert "hx-redirect" not in poll.value.headers
    ann.locator("[name=source]").blur()
    ann.wait_for_url("**/lesson/refresher")


def test_a_colleague_who_types_no_date_does_not_choose_the_time_zone(visit):
    owner, colleague, _ = set_up(visit)
    for teacher in (owner, colleague):
        on_schedule(teacher, "Homework 1").get_by_role("link", name="Edit").click()
    owner.fill("[name=due]", "2090-03-20T23:59")
    expect(owner.locator("[name=zone]")).to_have_value("Europe/Berlin")
    owner.fill("[name=zone]", "America/New_York")
    for teacher, points in ((owner, "3"), (colleague, "5")):
        teacher.locator("#points input").first.fill(points)
        teacher.keyboard.press("Enter")
        expect(teacher.locator(".banner.done")).to_be_visible()
    expect(colleague.locator("[name=zone]")).to_have_value("America/New_York")

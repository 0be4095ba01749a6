"""Homework from the instructor's first click to the gradebook file, with no platform."""

import csv
from datetime import datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.browser.driving import (
    PHONE,
    READING_MS,
    by_mouse,
    join,
    judged,
    meets_the_standards,
    open_tab,
    teach,
)
from tests.support import ROOT


def write_report(student, text):
    student.goto("/class/guide/conclusion")
    student.fill("[name=source]", text)
    student.locator("[name=source]").blur()
    judged(student)


def test_homework_from_the_list_to_the_gradebook(visit):
    teacher, code = teach(lambda path: visit(path, timezone_id="America/Chicago"))
    open_tab(teacher, "Dates and points")
    teacher.fill("[name=due]", "2090-03-20T23:59")
    expect(teacher.locator("[name=zone]")).to_have_value("America/Chicago")
    for option in ("Homework, which", "It has points"):
        teacher.get_by_label(option).check()
    teacher.get_by_role("button", name="Save").click()
    expect(teacher.locator("#state")).to_contain_text("20 March 2090 at 23:59 (Chicago time)")
    meets_the_standards(teacher)

    open_tab(teacher, "Students")
    open_tab(teacher, "Upload a list")
    teacher.set_input_files("[name=file]", ROOT / "tests/cases/lists/canvas.csv")
    teacher.get_by_role("button", name="Read the file").click()
    teacher.uncheck("#ids-3")
    expect(teacher.locator("#found")).not_to_contain_text("SIS Login ID")
    expect(teacher.locator("#ids-3")).to_be_focused()
    meets_the_standards(teacher)
    teacher.get_by_role("button", name="Use this list").dblclick()
    expect(teacher.locator("#claimed")).to_have_text("0 of 3 places claimed")

    student = visit(f"/join?code={code}", viewport=PHONE)
    student.fill("[name=name]", "Zoë")
    student.keyboard.press("Enter")
    student.fill("[name=student_id]", "zoe@example.edu")
    student.keyboard.press("Enter")
    expect(student.locator("#note-student_id")).to_contain_text("not on your instructor's list")
    meets_the_standards(student)
    student.fill("[name=student_id]", "12345")
    student.keyboard.press("Enter")
    student.wait_for_url("**/class/guide")
    student.goto("/class/guide/wrap-up")
    by_mouse(student, "separated=1/4")
    student.get_by_role("link", name="Your score: 2.5 of 82").click()
    meets_the_standards(student)

    for tab in ("Homework", "Scores", "Scores sent to Canvas or Moodle", "Grades"):
        open_tab(teacher, tab)
        meets_the_standards(teacher)
    with teacher.expect_download() as download:
        teacher.get_by_role("button", name="Download the file for Canvas").click()
    rows = list(csv.reader(download.value.path().read_text(encoding="utf-8-sig").splitlines()))
    assert rows[2] == ["Ørsted, Zoë", "3101", "0012345", "zoe@example.edu", "STAT 201-A", "2.5"]
    open_tab(teacher, "Zoë")
    meets_the_standards(teacher)


def test_marking_needs_only_the_keyboard(visit):
    teacher, code = teach(visit)
    students = [join(visit, code, name) for name in ("Sam", "Kim", "Alex")]
    for number, student in enumerate(students):
        write_report(student, f"Report {number}")
    open_tab(teacher, "Written answers")
    teacher.click("#start-marking")

    def press(key, then_sees):
        expect(teacher.locator("#marking")).to_be_focused()
        teacher.keyboard.press(key)
        expect(teacher.locator("#whose")).to_contain_text(then_sees)

    press("ArrowRight", "Kim")
    press("c", "Kim")
    teacher.keyboard.type("Part 2 is missing.")  # its digit and its c are only text
    teacher.keyboard.press("Escape")
    teacher.context.clock.install()
    teacher.context.clock.pause_at(datetime.now() + timedelta(minutes=1))
    press("2", "Alex")
    for key in "23":  # the second half of a double click may land on another mark
        press(key, "Alex")
    expect(teacher.locator("#too-soon")).to_be_visible()
    teacher.context.clock.resume()
    teacher.wait_for_timeout(READING_MS)
    expect(teacher.locator("#marking")).to_be_focused()
    teacher.keyboard.down("1")
    expect(teacher.locator("#whose")).to_contain_text("Sam")
    expect(teacher.locator("#marking")).to_be_focused()
    teacher.wait_for_timeout(READING_MS)
    teacher.keyboard.down("1")  # it is still held
    teacher.keyboard.up("1")
    meets_the_standards(teacher)
    press("ArrowRight", "Kim")
    expect(teacher.locator("#left")).to_contain_text("1 of 3")
    expect(students[1].locator("#marked")).to_contain_text("Part 2 is missing.")
    expect(students[1].locator("#marked")).to_contain_text("Partly right")
    open_tab(teacher, "Written answers")
    teacher.click("#rubric")
    meets_the_standards(teacher)


@pytest.mark.whole_page
def test_the_result_of_a_merge_follows_each_choice_and_typing_goes_on_afterwards(visit):
    teacher, code = teach(visit)
    root = teacher.url
    laptop, phone = (join(visit, code, name) for name in ("Sam", "sam"))
    write_report(laptop, "From the laptop")
    write_report(phone, "From the phone")
    teacher.goto(f"{root}/students/1")
    teacher.select_option("[name=duplicate]", "2")
    teacher.get_by_role("button", name="Preview the merge").click()
    meets_the_standards(teacher)
    teacher.get_by_label("Keep the text of number 2").check()
    expect(teacher.locator("#result")).to_contain_text("From the phone")
    teacher.click("#confirm")
    expect(teacher.locator(".banner")).to_contain_text("now belongs")
    expect(laptop.locator("[name=source]")).to_have_value("From the phone")
    by_mouse(phone, "marginal=Typed after the merge")
    laptop.reload()
    expect(laptop.locator("[name=marginal]")).to_have_value("Typed after the merge")

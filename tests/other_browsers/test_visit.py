"""What a student does in a class, in Firefox and in Safari's engine, on plain HTTP."""

import pytest
from selenium.webdriver import Keys


def join(tab, teacher):
    tab.open("/join")
    tab.type("code", teacher.code.lower())
    tab.type("name", "Sam", Keys.ENTER)
    tab.arrives_at("/class/guide")


def marker(number):
    return f'[data-marker="{number}"]'


def option(name, value):
    return f'[name="{name}"][value="{value}"]'


def test_a_student_joins_and_follows_a_move_and_a_pause(tab, teacher):
    join(tab, teacher)
    assert "Sam" in teacher.look().words("#student-1")
    teacher.set("pace=guide/1")
    tab.arrives_at("/class/guide/1")
    teacher.set("paused=on")
    tab.shows(".paused", "paused")
    tab.find(marker(4)).click()
    tab.shows("#notice", "until the pause is over")
    teacher.set("paused=off")
    tab.wait(lambda: not tab.words(".paused"), "the pause does not end")
    tab.shows("#audit", "You have 14 flagged")


def test_the_opening_and_step_1_are_worked_through_and_stored(tab, teacher):
    join(tab, teacher)
    tab.click(option("guess", "12"))
    tab.go_on()
    tab.click(marker(1))
    tab.go_on()
    tab.arrives_at("/class/guide/1")
    tab.click(marker(3), marker(4))
    tab.go_on()
    tab.type("t", "3/8", Keys.ENTER)
    tab.shows("#audit", "Not correct")
    tab.type("t", "1/4", Keys.ENTER)
    tab.shows("#audit", "Correct")
    tab.go_on()
    tab.click(option("class", "unique"))
    tab.go_on()
    tab.type("posterior", "6 of 12")
    tab.click("#check")
    tab.go_on()
    tab.click(option("forecast", "no"))
    tab.has("#audit", "data-state", "pass")

    tab.open("/class/guide/1")
    tab.has("[name=t]", "value", "1/4")
    assert teacher.statuses(1)[0] == "done"
    assert [text for _, text, _ in teacher.attempts() if "/" in text] == ["3/8", "1/4"]


@pytest.mark.parametrize(
    ("path", "skips", "start", "end", "preview"),
    [
        ("/examples/screening", 1, "10%", "1%", "You have 590 flagged"),
        ("/labs/shift", 0, "as in the town", "3 times", "in the survey 35%"),
    ],
    ids=["example", "lab"],
)
def test_a_drag_is_previewed_and_its_release_is_one_stored_edit(
    tab, path, skips, start, end, preview
):
    tab.open(path)
    for _ in range(skips):
        tab.go_on("#skip")
    assert preview not in tab.words("main")
    with tab.dragging(end):
        tab.shows("main", preview)
    tab.open(path)
    tab.has("[data-handle]", "aria-valuetext", end)
    tab.click("#undo")
    tab.has("[data-handle]", "aria-valuetext", start)


def test_copy_link_copies_the_board_as_typed(tab):
    tab.open("/")
    assert tab.driver.execute_script("return isSecureContext") is False
    tab.type("r", "13/32")
    tab.click("#share")
    tab.shows("#announcer", "Link copied.")
    assert tab.pasted() == f"{tab.root}/?a=3/4&b=1/4&r=13/32&candidate=1/2"


def test_a_survey_is_estimated_and_its_methods_are_copied(tab):
    tab.open("/estimate")
    tab.type("positives", "45")
    tab.type("n", "150")
    tab.type("sensitivity", "96%")
    tab.type("specificity", "89%", Keys.ENTER)
    tab.shows("#prevalence", "22.4%")
    tab.judged()
    tab.click("#copy-methods")
    tab.shows("#copied", "Copied.")
    assert "true prevalence of 22.4%" in tab.pasted()

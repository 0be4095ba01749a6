import re

import pytest

from app.learn.start.story import START
from tests.lab_beats import STORY
from tests.learn.labs.screen import Screen
from tests.support import Browser, everything_stored


def tap(student, guess):
    return student.submit(student.open("/"), "/start", guess=guess)


def walk(student, path="/start"):
    """Gives each screen once its actions are done."""
    screen, seen = Screen(student.open(path)), {}
    for beat, actions in STORY.items():
        assert screen.beat == beat
        seen[beat] = screen
        for edit in map(screen.edit_for, actions):
            seen[beat] = screen = Screen(student.edit(path, edit))
        if beat != "takeaway":
            screen = Screen(student.edit(path, screen.button("#continue")))
    return seen


def test_one_tap_on_the_front_page_shows_the_guess_beside_the_answer(student):
    page = tap(student, "9/10")
    assert (page.path, page.words("#title")) == ("/start", "You said 90%. It is 16%.")
    assert page.words(".figure-title, .sides") == (
        "Of 2,000 people, 118 test positive. 19 are sick 99 are healthy"
    )
    assert (
        page.select_one(".meter [role=img]")["aria-label"]
        == "16% of the positive people are sick. You said 90%."
    )


def test_the_front_page_is_still_the_board_and_stores_nothing(student, db):
    before, page = everything_stored(db), student.open("/")
    assert len(page.select("#door .guesses button")) == 5
    assert (len(page.select("[data-marker]")), len(page.select("[data-picture]"))) == (8, 1)
    assert everything_stored(db) == before


@pytest.mark.parametrize(
    "act",
    [
        lambda it: tap(it, "1/2"),
        lambda it: it.edit("/", "door=hidden"),
        lambda it: it.open("/?a=1/2&b=1/4&r=3/8"),
    ],
)
def test_the_question_is_only_for_a_first_visitor(student, act):
    act(student)
    assert not student.open("/").select("#door")


@pytest.mark.parametrize("second", ["9/10", "1/10"])
def test_a_second_tap_on_an_old_front_page_keeps_the_first_guess(student, second):
    door = student.open("/")
    student.submit(door, "/start", guess="9/10")
    assert student.submit(door, "/start", guess=second).words("#title").startswith("You said 90%.")


def test_the_story_has_the_counts_of_its_towns(student):
    seen = walk(student)
    assert list(seen) == [beat.id for beat in START.beats]
    wanted = {
        "why": "20 are sick. 19 of them test positive. 1,980 are healthy. 99 of them test",
        "common": "190 are sick. 90 are healthy. 68% of the positive people are sick.",
        "retested": "About 18 are sick. About 5 are healthy. 78% of the positive people are sick.",
        "repeats": "19 are sick. 99 are healthy. 16% of the positive people are sick.",
        "matched": "Sick and positive: 190. False alarms: 90. The town counted 280.",
        "told": "68% of the positive people are sick. You said 70%.",
        "coin": "Sick and positive: 400. False alarms: 600. The town counted 1,000.",
        "impossible": "Sick and positive: 0. False alarms: 100. The town counted 40.",
    }
    assert {beat: text for beat, text in wanted.items() if text not in seen[beat].picture} == {}
    assert "first guess missed by 74 points, and your last by 2." in seen["takeaway"].said
    assert seen["takeaway"].page.audit == "pass"
    assert seen["takeaway"].page.select_one("#continue")["href"] == "/guide"


def test_the_story_uses_no_symbols_and_draws_every_person(student):
    for screen in walk(student).values():
        assert not re.search(r"P\(|\b[brtSN]\b|=|\d/\d", f"{screen.said} {screen.picture}")
    groups = student.edit("/start", "beat=why").select("[data-group]")
    assert [int(it["data-group"].split(" ")[2]) for it in groups] == [19, 1, 99, 1881]


@pytest.mark.parametrize("sick", [0, 1, 7, 33, 1999, 2000])
def test_any_typed_number_of_sick_people_is_drawn(student, sick):
    for beat in ("common", "matched", "coin", "impossible"):
        page = student.edit("/start", f"{beat}_sick={sick}")
        sizes = [int(it["data-group"].split(" ")[2]) for it in page.select("[data-group]")]
        assert (page.beat, min(sizes) >= 0, sum(sizes) <= 2000) == (beat, True, True)
    assert "only 2,000 people" in student.edit("/start", "common_sick=2001").words("#audit")


@pytest.mark.parametrize("first", [["guess=9/10"], []])
def test_a_guess_cannot_be_made_or_changed_after_its_answer_was_seen(student, first):
    student.edit("/start", *first, "beat=sorted")
    assert not student.edit("/start", "beat=guess").select(".guesses")
    page = student.edit("/start", "guess=1/10", "beat=sorted")
    assert page.words("#title") == ("You said 90%. It is 16%." if first else "It is 16%.")


def test_the_numbers_are_not_shown_before_a_guess(app):
    student = Browser(app, whole_page=True)
    assert not student.open("/start").select("#numbers, #layout")
    assert "1,881" in student.edit("/start", "beat=sorted").words("#numbers")


def test_starting_again_gives_the_next_person_their_own_guess(student):
    walk(student)
    assert student.edit("/start", "reset").select(".guesses")
    assert (
        student.edit("/start", "guess=3/10", "beat=sorted")
        .words("#title")
        .startswith("You said 30%")
    )


def test_skipping_to_the_end_earns_nothing(student):
    page = student.edit("/start", "beat=takeaway")
    assert (page.audit, page.words("#title")) == ("incomplete", "You have reached the end")
    assert "You have not finished “Make the illness more common”." in page.words("#audit")


def test_in_a_lecture_the_guess_is_a_vote_that_can_be_changed(teacher):
    teacher.do("/plan", add="start")
    student = teacher.admit("Ada")
    teacher.set("vote=first start guess")
    for browser, path in ((student, "/class/start"), (teacher, f"{teacher.root}/projector")):
        shown = browser.open(path).words("main")
        assert ("How likely is it that you are sick?" in shown, "16%" in shown) == (True, False)
    student.vote("1/2")
    student.vote("7/10")
    teacher.set("vote=")
    page = student.open("/start")
    assert (page.path, page.words("#title")) == ("/class/start", "You said 70%. It is 16%.")


def test_in_homework_the_story_earns_its_points(teacher):
    teacher.do("/plan", add="start")
    teacher.set_homework(zone="UTC", **{"points-start": "4"})
    student = teacher.admit("Ada")
    walk(student, "/class/start")
    assert student.score().startswith("4 of")

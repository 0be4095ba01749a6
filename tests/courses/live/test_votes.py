import time

import pytest

from app.courses.plans.plan import Plan
from app.db.schema import ballots
from tests.authored import CHOICE, NUMBER, PLAN_PAGES, RANGES, SCENARIO, TEXT
from tests.support import HTMX, Browser

ASKED = "questions/1 answer"


@pytest.fixture
def room(teacher):
    teacher.do("/questions/new", **CHOICE)
    return [teacher.admit(f"Student {number}") for number in (1, 2, 3)]


def wall(teacher):
    return teacher.look("/projector")


def gives_away_nothing(page):
    return not page.select(".mark, .correct, .wrong, #solution") and (
        CHOICE["explanation"] not in page.text
    )


def test_a_question_is_voted_on_discussed_voted_on_again_and_revealed(teacher, room):
    teacher.set(f"vote=first {ASKED}")
    for student, answer in zip(room, "AAB", strict=True):
        assert gives_away_nothing(student.vote(answer))
    page = wall(teacher)
    assert (page.words("#progress"), page.bars("#wall")) == ("3 of 3 have answered", {})

    teacher.set(f"vote=discuss {ASKED}")
    first = {"The sensitivity": [2], "The predictive value": [1], "The specificity": [0]}
    assert wall(teacher).bars("#wall") == first
    assert all(map(gives_away_nothing, (wall(teacher), room[0].open("/class/questions/1"))))

    teacher.set(f"vote=second {ASKED}")
    for student in room[:2]:
        student.vote("B")
    page = wall(teacher)
    assert (page.words("#progress"), page.bars("#wall")) == ("2 of 3 have answered", {})

    teacher.set(f"vote=reveal {ASKED}")
    both = {"The sensitivity": [2, 0], "The predictive value": [1, 2], "The specificity": [0, 0]}
    page = wall(teacher)
    assert page.bars("#wall") == teacher.look().bars(".vote-count") == both
    assert page.words("[data-verdict=correct] bdi") == "The predictive value"
    assert CHOICE["explanation"] in page.words("#solution")
    own = room[0].open("/class").select("#own-votes .mark")
    assert [each["data-verdict"] for each in own] == ["wrong", "correct"]
    votes = [row for row in teacher.export("votes") if row["Name"] == "Student 1"]
    assert [(row["Round"], row["Answer"], row["Verdict"]) for row in votes] == [
        ("1", "The sensitivity", "wrong"),
        ("2", "The predictive value", "correct"),
    ]
    rows = teacher.export("students")
    assert {(row["Question 1: status"], row["Question 1: attempts"]) for row in rows} == {
        ("done", "0")
    }
    assert rows[0]["Question 1: answer"] == "The predictive value"
    teacher.set("vote=")
    summary = room[0].open("/class/guide/summary")
    assert "credited" in summary.select_one('[data-page="questions/1"]')["class"]
    assert "Your last vote The predictive value" in summary.words(".summary section")


def test_a_vote_takes_everyone_from_their_page_and_brings_them_back(teacher, room):
    teacher.set(f"vote=first {ASKED}")
    poll = room[0].client.get("/class/pacing?page=guide/3", headers=HTMX)
    address = poll.headers["HX-Redirect"]
    stamp = room[0].open(address).value("stamp")
    room[1].vote("A")
    assert room[0].client.get(f"{address}&stamp={stamp}", headers=HTMX).status_code == 204
    assert not room[0].edit("/class/questions/1", "answer=B").select("#sheet")
    assert teacher.admit("Late").open("/class/guide/1").path == "/class/vote"
    teacher.set("vote=")
    back = room[0].client.get(f"{address}&stamp={stamp}", headers=HTMX).headers["HX-Redirect"]
    assert room[0].open(back).path == "/class/guide/3"


def test_only_the_last_vote_of_a_round_counts(teacher, room):
    teacher.set(f"vote=first {ASKED}")
    for answer in "ABAA":
        page = room[0].vote(answer)
    assert "The sensitivity" in page.words("#counted")
    assert [row["Answer"] for row in teacher.export("votes")] == ["The sensitivity"]


@pytest.mark.parametrize(
    "then", [f"vote=discuss {ASKED}", f"vote=second {ASKED}", "vote=first guide guess", "vote="]
)
def test_a_late_vote_is_not_counted_and_says_so_unless_it_is_a_repeat(teacher, room, then):
    teacher.set(f"vote=first {ASKED}")
    ballot = room[0].open("/class/vote")
    room[0].vote("A")
    teacher.set(then)
    for student, is_late in zip(room, (False, True), strict=False):
        page = student.post("/class/vote", {"asked": ballot.value("asked"), "choice": "A"})
        assert ("was not counted" in page.text) == is_late
    assert len(teacher.export("votes")) == 1


@pytest.mark.parametrize(
    ("asked", "typed", "cause"),
    [
        (ASKED, "Z", "not one of the choices"),
        ("guide/1 t", "25", "For a percent, add %"),
        ("guide/1 t", "1:3", "odds"),
        ("guide/1 t", " ", "Type your answer"),
        ("questions/2 answer", "150,000", "comma"),
        ("questions/2 answer", "16", "add the % sign"),
        ("questions/3 answer", "x" * 501, "The limit is 500"),
    ],
)
def test_a_vote_that_cannot_be_read_is_handed_back_with_its_cause(
    teacher, room, asked, typed, cause
):
    for entries in (NUMBER | {"right_number": "16%"}, TEXT):
        teacher.do("/questions/new", **entries)
    teacher.set(f"vote=first {asked}")
    page = room[0].vote(typed)
    assert cause in page.words("#note-answer")
    assert asked == ASKED or page.value("answer") == typed
    assert teacher.export("votes") == []


def test_predictions_made_on_the_page_are_the_first_vote(teacher):
    room = [teacher.admit("Sam") for _ in range(5)]
    for student, prediction in zip(room, ["rise", "fall", "fall", "stay", "fall"], strict=True):
        student.edit("/class/guide/2", f"prediction={prediction}")
    expected = {"rise": [1], "stay the same": [1], "fall": [3]}
    for control in ("answers=guide/2 prediction", "vote=discuss guide/2 prediction"):
        teacher.set(control)
        page = wall(teacher)
        assert (page.bars("#wall"), page.select(".mark")) == (expected, [])
    teacher.set("vote=reveal guide/2 prediction")
    assert [each["data-verdict"] for each in wall(teacher).select(".mark")] == ["correct"]
    assert not room[1].open("/class").select(".mark")


def test_the_opening_guess_is_the_first_vote_and_can_be_voted_on_again_after_step_1(teacher, room):
    room[0].edit("/class/guide", "guess=12", "guess=4", "guess=12")
    teacher.set("vote=first guide guess")
    assert "12" in room[0].open("/class").words("#counted")
    room[1].vote("16")
    teacher.set("vote=")
    assert room[1].open("/class/guide").select_one("[name=guess][checked]")["value"] == "16"
    teacher.set("pace=guide/1", "vote=second guide guess")
    room[1].vote("8")
    teacher.set("vote=", "vote=reveal guide guess")
    counts = {label: each for label, each in wall(teacher).bars("#wall").items() if any(each)}
    assert counts == {"8": [0, 1], "12": [1, 0], "16": [1, 0]}
    teacher.set("vote=")
    assert room[1].open("/class/guide").select_one("[name=guess][checked]")["value"] == "16"


@pytest.mark.parametrize(
    ("page", "asked", "vote", "was_at", "goes_on_at"),
    [
        ("guide", "guess", "12", "", "move"),
        ("guide/2", "prediction", "rise", "", "reverse"),
        ("scenarios/1", "guess", "1/2", "", "match"),
        ("scenarios/1", "guess", "1/2", "t", "t"),
    ],
)
def test_a_student_who_has_voted_is_not_asked_for_the_guess_again(
    app, teacher, page, asked, vote, was_at, goes_on_at
):
    teacher.do("/scenarios/new", **SCENARIO)
    student = Browser(app)
    student.post("/join", {"code": teacher.code, "name": "Sam"})
    if was_at:
        student.edit(f"/class/{page}", f"beat={was_at}")
    teacher.set(f"vote=first {page} {asked}")
    for _ in range(2):
        student.vote(vote)
    teacher.set("vote=")
    assert student.open(f"/class/{page}").beat == goes_on_at


def test_the_second_round_offers_the_first_vote_until_a_second_is_cast(teacher, room):
    teacher.set("vote=first guide/1 t")
    assert not room[0].vote("3/8").select("#keep-vote")
    teacher.set("vote=second guide/1 t")
    assert not room[1].open("/class").select("#keep-vote")
    ballot = room[0].open("/class")
    keep = ballot.select_one("#keep-vote")
    form = {"asked": ballot.value("asked"), "answer": "", keep["name"]: keep["value"]}
    page = room[0].post("/class/vote", form)
    assert "3/8" in page.words("#counted")
    assert not page.select("#keep-vote")
    assert [row["Round"] for row in teacher.export("votes")] == ["1", "2"]


def test_a_first_answer_counts_as_a_vote_but_a_vote_is_no_attempt(teacher, room):
    room[0].edit("/class/guide/1", "t=3/8", "t=1/4")
    room[1].edit("/class/guide/1", "r=1/2", "t=1/2")  # another problem
    teacher.set("vote=first guide/1 t")
    room[2].vote("37.5%")
    teacher.set("vote=discuss guide/1 t")
    assert wall(teacher).bars("#wall") == {"3/8 · 37.5%": [2]}
    assert teacher.statuses(3)[0] == "not started"


def test_an_answer_given_after_the_solution_was_seen_is_no_vote(teacher, room):
    room[0].edit("/class/questions/1", "solution=open", "answer=B")
    room[1].edit("/class/guide", "guess=12")
    room[1].edit("/class/guide/1", "solution=open")
    room[1].edit("/class/guide", "guess=8")
    teacher.set(
        f"vote=first {ASKED}", "vote=first guide guess", "vote=discuss guide guess", "vote="
    )
    room[2].edit("/class/guide", "guess=8")  # after the discussion
    teacher.set("vote=reveal guide guess")
    assert [(row["Name"], row["Answer"]) for row in teacher.export("votes")] == [
        ("Student 2", "'12")
    ]


def test_a_text_written_during_a_pause_is_a_vote_whatever_is_in_it(teacher, room):
    teacher.do("/questions/new", **TEXT)
    teacher.set("paused=on")
    room[0].edit("/class/questions/2", "answer=The\x00 odds\n")
    teacher.set("vote=first questions/2 answer")
    assert room[1].post("/class/vote", {"asked": "first a\x00 b", "answer": "x"}).status == 200
    assert teacher.export("students")[0]["Question 2: answer"] == "The odds\n"


def test_no_round_opens_after_the_reveal_unless_the_instructor_starts_again(teacher, room):
    teacher.set(f"vote=reveal {ASKED}", f"vote=first {ASKED}")  # a rehearsal does not count
    room[0].vote("A")
    teacher.set(f"vote=reveal {ASKED}", "vote=", f"vote=second {ASKED}")
    assert "was not counted" in room[0].vote("B").words("#note-answer")
    again = wall(teacher).select_one("[form=start-again]")["value"]
    assert not teacher.assistant().open(f"{teacher.root}/projector").select("#again")
    teacher.do("/projector/start-again", vote=again)
    room[1].vote("C")
    teacher.do("/projector/start-again", vote=again)
    assert [row["Answer"] for row in teacher.export("votes")] == ["The specificity"]


def test_a_vote_outlasts_a_hold_and_no_solution_is_recorded_unseen(teacher, room):
    teacher.set(f"vote=first {ASKED}", "pace=questions/1", "pace=")
    assert room[0].open("/class").path == "/class/vote"
    assert "asking the room" in room[0].edit("/class/guide/1", "solution=open").words(".refusal")


def test_a_scenario_that_varies_is_voted_on_with_one_set_of_numbers(teacher, room):
    teacher.do("/scenarios/new", **SCENARIO | RANGES)
    room[0].edit("/class/scenarios/1", "guess=1/2")
    teacher.set("vote=first scenarios/1 guess")
    stories = {student.open("/class").words("#story") for student in room}
    assert stories == {wall(teacher).words("#givens > p")}
    assert teacher.export("votes") == []


def test_the_preview_and_a_removed_student_are_not_counted(teacher, room):
    teacher.set(f"vote=first {ASKED}")
    teacher.do("/preview")
    assert teacher.vote("A").select("#counted")
    room[0].vote("A")
    teacher.do("/students/1/remove", sure="on")
    assert wall(teacher).words("#progress") == "0 of 2 have answered"


def test_a_page_cannot_be_dropped_while_the_room_answers_it(teacher, room):
    teacher.set(f"vote=first {ASKED}")
    assert "End that first" in teacher.do("/plan", drop="questions/1").words("#plan-error")


@pytest.mark.parametrize(
    "control", ["vote=third guide guess", "vote=first guide t", "survey=ask x"]
)
def test_a_control_that_names_nothing_is_refused(teacher, control):
    assert teacher.do("", set=control).status == 400


@pytest.mark.parametrize("id", PLAN_PAGES)
def test_any_question_can_be_put_to_the_room_and_its_right_answer_is_marked(teacher, id):
    teacher.do("/plan", add=id)
    student, activity = teacher.admit("Sam"), Plan().following([id]).activity(id)
    asked = activity.room_questions
    assert {each.name for each in activity.questions(activity.snapshot())} <= asked.keys()
    for name, each in asked.items():
        teacher.set(f"vote=first {id} {name}")
        assert student.vote(str(each.question.truth)).select("#counted"), name
        teacher.set(f"vote=reveal {id} {name}")
        (right,) = wall(teacher).select("tr:has([data-verdict=correct])")
        assert right.select_one("td b").text == "1", name


def test_the_later_answer_counts_while_the_clock_is_set_back(teacher, monkeypatch):
    teacher.do("/questions/new", **TEXT)
    sam, start = teacher.admit("Sam"), time.time()
    sam.edit("/class/questions/1", "answer=On the page")
    monkeypatch.setattr(time, "time", lambda: start - 3600)
    teacher.set("vote=first questions/1 answer")
    sam.vote("A vote")
    assert teacher.export("students")[0]["Question 1: answer"] == "A vote"
    monkeypatch.setattr(time, "time", lambda: start - 7200)
    sam.edit("/class/questions/1", "answer=On the page again")
    assert (
        teacher.look("/writing/1?page=questions/1").words("dd:first-of-type") == "On the page again"
    )


def test_the_later_of_a_page_answer_and_a_vote_is_marked_and_exported(teacher):
    teacher.do("/questions/new", **TEXT)
    sam = teacher.admit("Sam")

    def texts():
        marked = teacher.look("/writing/1?page=questions/1").words("dd:first-of-type")
        return marked, teacher.export("students")[0]["Question 1: answer"]

    sam.edit("/class/questions/1", "answer=On the page")
    teacher.set("vote=first questions/1 answer")
    assert texts() == ("On the page", "On the page")
    sam.vote("In the vote")
    assert texts() == ("In the vote", "In the vote")
    teacher.set("vote=")
    assert "In the vote" in sam.open("/class/guide/summary").text
    assert sam.open("/class/questions/1").words("#voted .written") == "In the vote"
    assert teacher.look("/writing/1?page=questions/1").words("dl") == (
        "Their latest answer, a vote in class In the vote Earlier, on the page On the page"
    )
    sam.edit("/class/questions/1", "answer=On the page again")
    assert texts() == ("On the page again", "On the page again")
    assert teacher.look("/writing?page=questions/1").words("#student-1 dl") == (
        "Their latest answer, on the page On the page again Earlier, in a vote in class In the vote"
    )


def test_a_first_answer_that_was_copied_into_a_vote_does_not_hide_the_last(teacher):
    teacher.do("/questions/new", **CHOICE)
    teacher.admit("Sam").edit("/class/questions/1", "answer=A", "answer=B")
    teacher.set("vote=first questions/1 answer")
    assert teacher.export("students")[0]["Question 1: answer"] == "The predictive value"


def test_starting_a_vote_does_not_count_a_half_typed_guess(teacher):
    teacher.do("/questions/new", **NUMBER | {"right_number": ""})
    teacher.admit("Sam").type("/class/questions/1", "answer=0.2")
    teacher.admit("Kim").edit("/class/questions/1", "answer=0.25")
    teacher.set("vote=first questions/1 answer")
    assert [row["Name"] for row in teacher.export("votes")] == ["Kim"]


def test_a_vote_that_is_changed_after_the_due_time_keeps_its_points(teacher, db):
    teacher.do("/questions/new", **CHOICE)
    teacher.set_homework(zone="UTC", due="2020-01-01T12:00")
    sam = teacher.admit("Sam")
    teacher.set("vote=first questions/1 answer")
    sam.vote("A")
    with db.write() as connection:
        connection.execute(ballots.update().values(at=1))
    sam.vote("B")
    assert sam.score() == "2 of 84"

import pytest

from app.courses.plans.file import write_plan
from app.courses.plans.kinds.scenario.rules import OwnScenario
from app.learn.diagnosis.case import Topic
from app.learn.diagnosis.pages import practice_page
from tests.authored import RANGES, SCENARIO

PAGE = "/class/scenarios/1"
# The scenario's test finds 45 of 50 infected cows, and has 95 false alarms among 950.
ANSWERS = {
    "predictive-values": ["ppv=45/140", "npv=855/860"],
    "likelihood-ratios": ["lr-positive=9", "lr-negative=1/9", "ppv=9/28", "after-negative=5/860"],
    "second-test": ["ppv=9/28", "twice=81%", "mixed=5%"],
}
every_topic = pytest.mark.parametrize("topic", ANSWERS)


def counts(page):
    return [each.text for each in page.select("#picture .node b")]


def start(teacher, topic, **changes):
    assert teacher.do("/scenarios/new", **SCENARIO | changes, asks=topic).status == 200
    return teacher.admit("Ada")


@every_topic
def test_a_scenario_is_worked_and_scored_in_the_authors_words(teacher, topic):
    student = start(teacher, topic)
    teacher.set_homework(zone="UTC", **{"points-scenarios/1": "6"})
    page = student.open(PAGE)
    assert page.words("#title, #story") == "Bovine tuberculosis A vet visits a large dairy farm."
    assert page.words("#prompt").startswith("Cases: cows. Test: skin test. The test has")
    assert "is 5%: that share of the cases is in the group “infected”." in page.words("#prompt")
    student.edit(PAGE, "guess=9/10", "ppv=90%")
    page = student.edit(PAGE, *ANSWERS[topic], "beat=takeaway")
    assert page.audit == "pass"
    assert "You said 90%" in page.words("#picture")
    assert student.score().startswith("6 of")
    wrong = next(row for row in teacher.export("attempts") if row["Verdict"] == "wrong")
    assert wrong["Problem id"] == "diagnosis:a=9/10;b=1/10;t=1/20"
    assert (wrong["Idea id"], wrong["Mistake ids"].split()[0]) == (
        "positive-result",
        "a-for-posterior",
    )


def test_the_tree_gives_a_count_only_for_a_right_answer_or_a_hint(teacher):
    student = start(teacher, "predictive-values")
    hidden = ["1,000", "50", "?", "?", "950", "?", "?"]
    for edit in ("beat=takeaway", "beat=npv", "beat=ppv", "ppv=1/2"):
        assert counts(student.edit(PAGE, edit)) == hidden
    assert counts(student.edit(PAGE, "hint=1")) == ["1,000", "50", "45", "?", "950", "95", "?"]
    assert counts(student.edit(PAGE, "beat=npv")) == hidden
    assert counts(student.edit(PAGE, "npv=855/860"))[2:] == ["?", "5", "950", "?", "855"]


def test_in_a_pause_the_tree_does_not_tell_that_an_answer_is_right(teacher):
    student = start(teacher, "predictive-values")
    teacher.set("paused=on")
    assert "45" not in counts(student.edit(PAGE, "ppv=45/140"))


def test_a_guess_cannot_be_changed_once_the_answer_is_known(teacher):
    student = start(teacher, "predictive-values")
    page = student.edit(
        PAGE, "guess=9/10", *ANSWERS["predictive-values"], "guess=3/10", "beat=takeaway"
    )
    assert "You said 90%" in page.words("#picture")


def test_given_the_observed_rate_the_prevalence_is_asked_first(teacher):
    student = start(teacher, "predictive-values", rate="14%", rate_kind="observed")
    page = student.edit(PAGE, "beat=t")
    assert "positive share 14%" in page.words("#picture")
    assert not {"50", "5%"} & {*page.words("#picture").split()}
    student.edit(PAGE, "beat=npv", "hint=1")
    assert not {"50", "5%"} & {*student.edit(PAGE, "ppv=45/140").words("#picture").split()}
    assert "This may be the share of cases that" in student.edit(PAGE, "t=14%").words("#note-t")
    assert counts(student.edit(PAGE, "t=5%"))[1] == "50"
    assert student.edit(PAGE, *ANSWERS["predictive-values"]).audit == "pass"


def test_an_observed_rate_that_no_prevalence_gives_is_refused(teacher):
    entries = SCENARIO | {"asks": "second-test", "rate": "5%", "rate_kind": "observed"}
    page = teacher.do("/scenarios/new", **entries)
    assert (page.status, "No single prevalence" in page.words("#note-numbers")) == (400, True)


def test_the_second_test_says_what_it_assumes_and_what_a_repeated_mistake_gives(teacher):
    student = start(teacher, "second-test")
    assert "independent" in student.edit(PAGE, "beat=twice").words("#prompt")
    picture = student.edit(PAGE, *ANSWERS["second-test"], "beat=takeaway").words("#picture")
    assert "independent tests 0% 81%" in picture
    assert "repeats its own mistakes 0% about 32.1%" in picture


@every_topic
@pytest.mark.parametrize(
    "extreme",
    [
        {"specificity": "100%"},
        {"sensitivity": "0%", "specificity": "100%"},
        {"rate": "100%"},
        {"rate": "0%"},
    ],
)
def test_every_screen_of_an_extreme_test_can_be_shown_and_solved(teacher, db, topic, extreme):
    student = start(teacher, topic, **extreme)
    activity = teacher.stored(db)[0].activity("scenarios/1")
    for beat in activity.beats:
        right = [f"{beat.id}={beat.asked(activity.snapshot()).truth}"] if beat.question else []
        page = student.edit(PAGE, f"beat={beat.id}", *right)
    assert page.audit == "pass"
    assert teacher.look("/key").status == 200


@every_topic
def test_a_range_gives_students_other_numbers_and_the_key_has_them_all(teacher, topic):
    students = [start(teacher, topic, **RANGES), *map(teacher.admit, ("Bo", "Cy", "Di"))]
    givens = {each.open(PAGE).words(".figure-title") for each in students}
    assert len(givens) > 1
    key, worksheet = teacher.look("/key"), teacher.look("/worksheet")
    rows = [row.words("td").split()[:3] for row in key.select(".paper .scroller tbody tr")]
    listed = {f"Sensitivity {a}, specificity {b}, prevalence {t}." for a, b, t in rows}
    assert givens < listed
    section, blank = (it.select(".paper section")[-1] for it in (key, worksheet))
    assert section.text.count("The answer:") == len(ANSWERS[topic])
    assert "The answer:" not in blank.text
    assert blank.text.count("sensitivity of") == 1
    assert "The positive " in blank.text
    assert rows == sorted(rows, key=lambda row: [float(it[:-1]) for it in row])


def test_what_is_asked_cannot_change_once_students_have_answered(teacher):
    start(teacher, "second-test").edit(PAGE, "ppv=1/2")
    assert teacher.do("/scenarios/1", **SCENARIO, asks="predictive-values").status == 400
    reworded = SCENARIO | {"positive": "100% {goats}"}
    assert teacher.do("/scenarios/1", **reworded, asks="second-test").status == 200
    assert "the “100% {goats}” cases is" in teacher.admit("Bo").edit(PAGE, "beat=ppv").words(
        "#prompt"
    )


def test_the_room_votes_on_the_guess_beside_the_tree(teacher):
    student = start(teacher, "predictive-values")
    teacher.set("vote=first scenarios/1 guess")
    assert counts(student.open("/class/vote"))[:3] == ["1,000", "50", "?"]
    student.vote("9/10")
    assert teacher.export("votes")[0]["Question id"] == "guess"


def test_a_scenario_with_no_story_keeps_the_name_and_the_editor_of_a_problem(teacher):
    teacher.do("/scenarios/new", asks="likelihood-ratios")
    teacher.add_problem("3/4", "1/2", "19/32")
    assert teacher.plan()[-3:-1] == ["problems/1", "problems/2"]
    assert teacher.look("/problems/2").value("specificity") == "1/2"
    page = teacher.admit("Ada").open("/class/problems/1")
    assert "that share of the people is sick" in page.words("#prompt")


@pytest.mark.parametrize("topic", Topic)
def test_practice_stays_until_it_is_solved_and_then_has_new_numbers(student, topic):
    first = student.open(f"/diagnosis/{topic}")
    activity = practice_page(topic, first.path[1:])
    *earlier, last = (f"{it.name}={it.truth}" for it in activity.questions(activity.snapshot()))
    student.edit(first.path, *earlier)
    assert student.open(f"/diagnosis/{topic}").path == first.path
    end = student.edit(first.path, last, "beat=takeaway")
    assert end.audit == "pass"
    assert student.open(end.select_one("#continue")["href"]).path != first.path


def test_a_worksheet_explains_the_symbols_only_if_it_uses_them(teacher):
    assert "r = a·t" in teacher.look("/worksheet").text
    teacher.load_plan(write_plan([OwnScenario.read(SCENARIO | {"asks": "likelihood-ratios"})]))
    key = teacher.look("/key").words(".paper")
    assert ("r = a·t" in key, "The answer: about 0.111." in key) == (False, True)
    assert "another clinic" in teacher.look("/notes").text

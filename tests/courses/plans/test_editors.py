import json
import re

import pytest

from tests.authored import CHOICE, NUMBER, RANGES, SCENARIO, TEXT
from tests.support import HTMX, Browser

PAGE, QUESTION = "/class/scenarios/1", "/class/questions/1"
SOLVED = ("candidate=5%", "class=unique", "t=5%", "posterior=9/28", "check")
BEATS = ("story", "guess", "match", "class", "t", "posterior", "end")


def everywhere(app, teacher):
    """The scenario on each page that shows it, with wrong answers, hints and the solution."""
    student = Browser(app)
    student.post("/join", {"code": teacher.code, "name": "Sam"})
    student.edit(PAGE, "t=14%", "posterior=90%", "class=incompatible", "check")
    for beat in BEATS:
        yield student.edit(PAGE, f"beat={beat}", "hint=2").select_one("#sheet")
    panels = [f"panel-{name}=open" for name in ("forward", "curve", "source")]
    yield student.edit(PAGE, "layout=whole", "solution=open", *panels).select_one("#sheet")
    for control in (
        "showing=scenarios/1",
        "answers=scenarios/1 t",
        "vote=reveal scenarios/1 guess",
    ):
        teacher.set(control)
        yield teacher.look("/projector").select_one("#wall")
    yield student.open("/class").select_one("#ballot")
    for paper in ("/worksheet", "/key"):
        yield teacher.look(paper).select(".paper .card")[-1]


@pytest.mark.parametrize("beat", ["t", "posterior"])
def test_a_question_beside_the_wrong_mix_says_that_it_does_not_match(app, teacher, beat):
    teacher.do("/scenarios/new", **SCENARIO)
    student = Browser(app)
    student.post("/join", {"code": teacher.code, "name": "Sam"})
    assert not student.edit(PAGE, "candidate=5%", f"beat={beat}").select("#reminder")
    assert "does not give the observed" in student.edit(PAGE, "candidate=10%").words("#reminder")


@pytest.mark.parametrize(
    "numbers", [{}, {"sensitivity": "3/4", "specificity": "3/4", "rate": "1/4"}]
)
def test_a_scenarios_words_replace_the_workshops_everywhere(app, teacher, numbers):
    teacher.do("/scenarios/new", **SCENARIO | numbers)
    texts = [part.spaced_text for part in everywhere(app, teacher)]
    for text in texts:
        assert re.search("[Rr]eactive", text), text
        assert not re.search(r"(?i)flag|scratch|camera|\bparts\b|[{}]\w", text), text
    for index in (0, 7, 8, 11, 12, 13):
        assert SCENARIO["story"] in texts[index]
    assert "the share of cases that were reported as “reactive”" in texts[4] or numbers
    assert all("Clear (−)" in texts[index] for index in (7, 12, 13))


@pytest.mark.parametrize("text", ["{0.__class__} {s}", "{{ 7 * 7 }}{% x %}", "<b id=x>%s}&lt;"])
def test_an_instructors_text_stays_text(app, teacher, text):
    names = ("title", "story", "cases", "detector", "s", "positive")
    assert teacher.do("/scenarios/new", **SCENARIO | dict.fromkeys(names, text)).status == 200
    for part in everywhere(app, teacher):
        assert (text in part.text, part.select("#x")) == (True, [])
    entries = CHOICE | dict.fromkeys(("prompt", "option_b", "explanation"), text)
    teacher.do("/questions/new", **entries)
    teacher.set("vote=")
    page = teacher.admit("Kim").edit(QUESTION, "answer=B")
    assert (page.text.count(text), page.select("#x")) == (3, [])


def test_the_editor_starts_from_each_example_with_its_answers(teacher):
    for name, forecast in {"screening": "16.1%", "spam": "91.4%", "fraud": "8.26%"}.items():
        assert forecast in teacher.look(f"/scenarios/new?from={name}").words("#versions")


def test_the_preview_follows_the_form_and_saves_nothing(teacher):
    before, path = teacher.plan(), f"{teacher.root}/scenarios/new"
    page = teacher.post(path, SCENARIO, HTMX)
    assert "farm. Cases: cows. Test: skin test. The test reports" in page.words("#preview")
    assert "The test reported “reactive” for 140 of 1,000 cases." in page.words("#preview")
    page = teacher.post(path, SCENARIO | {"rate": "5"}, HTMX)
    assert ("add %" in page.words(".banner"), page.select("#preview")) == (True, [])
    assert teacher.plan() == before


@pytest.mark.parametrize(
    ("numbers", "warning"),
    [
        ({"specificity": "5%"}, "worse than guessing"),
        ({"rate": "2%", "rate_kind": "observed"}, "incompatible"),
        ({"sensitivity": "99.9%", "specificity": "99.9%"}, "may go unnoticed"),
    ],
)
def test_the_preview_warns_of_numbers_that_may_be_a_slip(teacher, numbers, warning):
    page = teacher.post(f"{teacher.root}/scenarios/new", SCENARIO | numbers, HTMX)
    assert warning in page.words("#versions .hint")


def test_a_scenario_does_not_open_on_its_answer(teacher):
    teacher.do("/scenarios/new", **SCENARIO | {"rate": "10%"})
    student = teacher.admit("Sam")
    assert "your guess holds" in student.edit(PAGE, "beat=guess", "guess=9/10").source
    assert student.edit(PAGE, "beat=match").select("#continue") == []


def test_a_scenario_with_no_answer_has_no_guess_and_can_be_finished(teacher):
    teacher.do("/scenarios/new", **SCENARIO | {"rate": "2%", "rate_kind": "observed"})
    answers = [f"{name}=incompatible" for name in ("class", "t", "posterior")]
    assert teacher.admit("Sam").edit(PAGE, *answers, "check").audit == "pass"


def test_a_refused_form_keeps_all_that_was_typed_and_a_repeated_one_adds_one_page(teacher):
    form = teacher.look("/scenarios/new")
    page = teacher.submit(form, "/new", **SCENARIO | {"rate": "5", "story": "x" * 501})
    assert (page.status, page.value("story"), page.value("s")) == (400, "x" * 501, "infected")
    assert len(page.select("[aria-invalid]")) == 2
    for _ in range(2):
        teacher.submit(page, "/new", **SCENARIO)
    assert [id for id in teacher.plan() if "scenario" in id] == ["scenarios/1"]


@pytest.mark.whole_page
def test_each_student_is_judged_on_their_own_numbers(teacher):
    teacher.do("/scenarios/new", **SCENARIO | RANGES)
    leads = set()
    for _ in range(6):
        student = teacher.admit("Sam")
        lead = student.open(PAGE).words(".lead")
        a, b, count, size, *_ = (int(n.replace(",", "")) for n in re.findall(r"\d[\d,]*", lead))
        page = student.edit(PAGE, f"t={100 * count - b * size}/{(a - b) * size}", "check")
        assert page.verdict("t") == "correct"
        leads.add(lead)
    assert len(leads) > 1
    bars = teacher.look("?page=scenarios/1").bars(".tally")
    assert bars == {"Right for their numbers": [6], "Not right": [0]}


@pytest.mark.whole_page
def test_once_students_have_worked_on_a_page_only_its_wording_can_change(teacher):
    teacher.do("/scenarios/new", **SCENARIO | {"rate": "6%"})
    assert teacher.do("/scenarios/1", **SCENARIO).status == 200
    student = teacher.admit("Sam")
    student.edit(PAGE, *SOLVED)
    page = teacher.do("/scenarios/1", **SCENARIO | {"rate": "6%"})
    assert ("only its wording" in page.words("#refusal"), page.value("rate")) == (True, "6%")
    teacher.do("/scenarios/1", **SCENARIO | {"cases": "cattle", "rate": "0.05"})
    page = student.open(PAGE)
    assert (page.audit, "cattle" in page.words(".lead")) == ("pass", True)
    teacher.do("/scenarios/1", **SCENARIO | {"rate": "6%", "as_new": ""})
    assert "scenarios/2" in teacher.plan()


def test_a_vote_fixes_the_choices_of_a_question(teacher):
    teacher.do("/questions/new", **CHOICE)
    teacher.set("vote=first questions/1 answer")
    assert "only its wording" in teacher.do("/questions/1", **CHOICE | {"option_c": ""}).text
    moved_up = CHOICE | {"option_a": "", "option_d": "New", "right_option": "C"}
    assert teacher.do("/questions/1", **moved_up).select("#unclear")
    assert teacher.do("/questions/1", **CHOICE | {"option_c": "Neither"}).status == 200


@pytest.mark.parametrize(
    ("entries", "typed", "status", "exported"),
    [
        (CHOICE, "A", "working", "The sensitivity"),
        (CHOICE, "B", "done", "The predictive value"),
        (CHOICE | {"right_option": ""}, "A", "done", "The sensitivity"),
        (NUMBER, "0.161", "done", "'0.161"),
        (NUMBER | {"right_number": ""}, "0", "done", "'0"),
        (NUMBER | {"right_number": ""}, "lots", "working", "lots"),
        (TEXT, "=The odds", "done", "'=The odds"),
    ],
)
def test_an_own_question_is_answered_counted_and_exported(
    teacher, entries, typed, status, exported
):
    teacher.do("/questions/new", **entries)
    student = teacher.admit("Sam")
    student.edit(QUESTION, f"answer={typed}")
    (row,) = teacher.export("students")
    assert (row["Question 1: status"], row["Question 1: answer"]) == (status, exported)
    assert exported.removeprefix("'") in student.open("/class/guide/summary").words(".summary dd")


@pytest.mark.whole_page
def test_a_scenario_uses_the_fields_terms_and_no_markers_that_it_does_not_show(teacher):
    teacher.do("/scenarios/new", **SCENARIO)
    student = teacher.admit("Sam")
    page = student.edit(PAGE, "class=incompatible", "check")
    assert "specificity is 90%" in page.words(".lead")
    assert "marker" not in page.words("#note-class")
    takeaway = student.edit(PAGE, *SOLVED).words("#takeaway")
    assert "is 5%. The “infected” cases give 45 of the 140 “reactive” results." in takeaway
    assert [each.text for each in teacher.look("/key").select(".blank b")][-2:] == [
        "5%",
        "about 32.1%",
    ]


def test_a_questions_solution_is_offered_only_after_a_wrong_answer(teacher):
    teacher.do("/questions/new", **CHOICE)
    student = teacher.admit("Sam")
    assert not student.open(QUESTION).select("#reveal")
    assert student.edit(QUESTION, "answer=A").select("#reveal")


def test_a_short_text_has_a_limit(teacher):
    teacher.do("/questions/new", **TEXT)
    page = teacher.admit("Sam").edit(QUESTION, "answer=" + "x" * 501)
    assert "The limit is 500" in page.words(".refusal")


def test_each_printed_question_stands_on_its_own(teacher):
    teacher.do("/questions/new", **CHOICE)
    for paper in ("/worksheet", "/key"):
        cards = {
            it.select_one(".kicker").text: it for it in teacher.look(paper).select(".paper .card")
        }
        before, after = (
            " ".join(it.text.split()) for it in cards["Step 2"].select(".card > div")[:2]
        )
        assert "flags 3/4 of scratched parts and 1/4 of normal parts" in before
        assert "two rates swap" in before
        assert "flags 1/4 of scratched parts and 3/4 of normal parts" in after
        assert "16 of 32, and not 12" in cards["Wrap-up"].select(".printed-question")[2].text
        assert (CHOICE["explanation"] in cards["Question 1"].text) == (paper == "/key")


def vote_on_choices(teacher, **answers):
    teacher.do("/questions/new", **CHOICE)
    teacher.set("vote=first questions/1 answer")
    for name, answer in answers.items():
        student = teacher.admit(name)
        student.vote(answer)
        student.edit("/class/questions/1", f"answer={answer}")
    teacher.set("vote=")
    return student


def votes(teacher):
    return [(row["Answer"], row["Verdict"]) for row in teacher.export("votes")]


def test_answers_follow_choices_that_change_places(teacher):
    kim = vote_on_choices(teacher, Sam="A", Kim="B")
    before = votes(teacher)
    swapped = {"option_a": CHOICE["option_b"], "option_b": CHOICE["option_a"], "right_option": "A"}
    assert teacher.do("/questions/1", **CHOICE | swapped).status == 200
    assert (votes(teacher), kim.open("/class/questions/1").audit) == (before, "pass")
    assert teacher.attempts() == [("answer", "B", "wrong"), ("answer", "A", "correct")]
    [saved] = [
        it for it in json.loads(teacher.look("/plan.json").source)["pages"] if "question" in it
    ]
    assert saved == {"question": CHOICE | swapped}


def test_choices_that_are_swapped_and_reworded_are_asked_about(teacher):
    vote_on_choices(teacher, Sam="A", Kim="B")
    before = votes(teacher)
    new = CHOICE | {"option_a": "The PPV", "option_b": "The recall", "right_option": "A"}
    page = teacher.do("/questions/1", **new)
    assert (page.status, votes(teacher)) == (400, before)
    names = [each["name"] for each in page.select("#unclear select")]
    assert page.words("#unclear bdi") == "The PPV The recall"
    for ids in ("BB", "AB"):  # one choice twice; and the right answer on another choice
        assert teacher.do("/questions/1", **new, **dict(zip(names, ids, strict=True))).status == 400
    for _ in range(2):
        assert (
            teacher.do("/questions/1", **new, **dict(zip(names, "BA", strict=True))).status == 200
        )
        assert votes(teacher) == [("The recall", "wrong"), ("The PPV", "correct")]
    answers = [row["Question 1: answer"] for row in teacher.export("students")]
    assert answers == ["The recall", "The PPV"]


def test_choices_that_nobody_has_answered_are_reworded_without_a_question(teacher):
    teacher.do("/questions/new", **CHOICE)
    assert teacher.do("/questions/1", **CHOICE | {"option_a": "1", "option_b": "2"}).status == 200

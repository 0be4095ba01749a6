import pytest

from app.digests import digest
from app.display.glossary import TERMS
from app.learn.board.audit import questions
from app.learn.examples.rules import EXAMPLES
from app.learn.guide import PAGES, UNSEEN, guide_page
from app.learn.guide.steps import STEPS
from tests.support import Browser
from tests.walkthrough import GUIDE, answers

MATCH = ("marker-3=N", "marker-4=N")


def learner_of(browser):
    """The beats of the unseen problem depend on whose it is."""
    return digest(browser.open("/guide").select_one("#activity")["data-visitor"])[:24]


def every_beat(browser):
    learner = learner_of(browser)
    activities = [*(guide_page(id, learner) for id in PAGES), *EXAMPLES.values()]
    return [(each.id, beat.id) for each in activities for beat in each.beats]


@pytest.mark.parametrize("id", [*(step.id for step in STEPS), UNSEEN])
def test_the_page_hooks_are_there_at_every_beat(student, id):
    for beat in guide_page(id, learner_of(student)).beats:
        page = student.edit(f"/{id}", f"beat={beat.id}")
        assert page.beat == beat.id
        hooks = ("[data-marker]", "[name=t]", "[name=posterior]", "[name=class]", "#audit")
        assert [len(page.select(hook)) for hook in hooks] == [8, 1, 1, 3, 1]
        assert len(page.select("#table [data-cell]")) == 4


def test_every_beat_has_whole_sentences_distinct_ids_and_terms_that_are_explained(student):
    for id, beat in every_beat(student):
        student.edit(f"/{id}", f"beat={beat}", "hint=2")
        page = student.open(f"/{id}")
        assert "{" not in page.words("#sheet"), (id, beat)
        ids = [each["id"] for each in page.select("[id]")]
        assert len(ids) == len(set(ids)), (id, beat)
        assert {each["popovertarget"] for each in page.select(".term")} <= set(ids)
    assert {f"term-{id}" for id in TERMS} <= set(ids)


@pytest.mark.parametrize("id", GUIDE)
def test_every_field_is_accepted_at_any_beat(student, id):
    last = guide_page(id, "").beats[-1].id
    for edit in GUIDE[id]:
        page = student.edit(f"/{id}", f"beat={last}", edit)
    assert (page.audit, page.select(".refusal")) == ("pass", [])


def test_a_marker_that_can_be_seen_can_be_moved_without_leaving_the_beat(student):
    for id, beat in every_beat(student):
        if student.edit(f"/{id}", f"beat={beat}").select("#lanes:not([hidden])"):
            assert student.edit(f"/{id}", "marker-1=N", "marker-1=S").beat == beat, id


@pytest.mark.parametrize(
    ("path", "edits", "words"),
    [
        ("/guide/3", ["candidate=0", "keep"], "needs a marker in each row"),
        ("/practice/19", ["class=incompatible", "check=class", "beat=match"], "No mix matches"),
        ("/practice/19", ["class=incompatible"], "Press Check"),
    ],
)
def test_a_beat_says_why_it_is_or_is_not_finished(student, path, edits, words):
    assert words in student.edit(path, *edits).words("#feedback")


def test_a_finished_beat_waits_until_the_student_goes_on(student):
    page = student.edit("/guide/1", *MATCH)
    assert (page.beat, page.select_one("#continue")["value"]) == ("match", "beat=t")
    assert student.open("/guide/1").beat == "match"
    assert "2 scratched markers" in student.edit("/guide/1", "beat=t").words("#results")


def test_work_done_on_the_whole_board_opens_at_the_first_unfinished_beat(student):
    student.edit("/guide/1", "class=unique", "t=1/4", *MATCH)
    assert student.edit("/guide/1", "layout=beats").beat == "posterior"


def test_undo_shows_the_beat_that_it_changes_and_skips_moves_between_beats(student):
    student.edit("/guide/1", *MATCH, "beat=t", "t=1/4", "beat=class", "beat=posterior")
    page = student.edit("/guide/1", "undo")
    assert (page.beat, page.value("t"), page.places) == ("t", "", "SSNNNNNN")


def test_a_beat_that_was_skipped_to_says_what_it_needs(student):
    page = student.edit("/guide/2", "beat=match")
    assert "not reversed yet" in page.words("#reminder")
    assert page.select_one("#remedy")["value"] == "beat=reverse"
    assert page.select_one("#audit")["data-tone"] == ""


@pytest.mark.parametrize("beat", ["class", "t", "posterior"])
@pytest.mark.parametrize(
    ("path", "away", "back"),
    [
        ("/guide/1", ["r=1/2"], "r=3/8"),
        ("/guide/2", [], "preset=reversed"),
        ("/guide/4", [], "r=3/8"),
    ],
)
def test_a_step_asks_nothing_while_it_would_mark_another_problem(student, path, away, back, beat):
    asking = ".asking:not([hidden]), #prompt, #hint"
    page = student.edit(path, *away, f"beat={beat}")
    assert not page.select(f"{asking}, #feedback")
    assert len(page.select("#remedy, #skip")) == 2
    assert len(student.edit(path, back, f"beat={beat}").select(asking)) == 3


def test_no_mix_gives_the_lowered_count(student):
    page = student.edit("/guide/4", "beat=try")
    assert "exactly as observed" not in page.words("#audit")
    page = student.edit("/guide/4", "r=3/8", "beat=class", "class=incompatible")
    assert page.verdict("class") == "correct"


def test_the_witnesses_must_be_kept_before_they_are_compared(student):
    assert student.edit("/guide/3", "beat=class").select_one("#remedy")["value"] == "beat=keep"


def test_the_last_beat_gives_nothing_away_and_names_what_is_left(student):
    page = student.edit("/guide/1", *MATCH, "beat=end")
    assert "t = ?" in page.words(".symbols")
    assert "What share of the parts is scratched?" in page.words("#reminder")
    assert not page.select("#takeaway, #continue")


def test_the_last_beat_gives_each_symbol_the_value_that_has_been_found(student):
    symbols = student.edit("/guide/1", *MATCH, "t=1/4", "beat=end").words(".symbols")
    assert "t = 1/4" in symbols
    assert "P(S|+) = ?" in symbols


def test_a_beat_offers_to_restore_a_board_that_holds_another_problem(student):
    page = student.edit("/guide/1", "r=1/2", *answers("unique", "1/2", "3/4"))
    assert (page.select_one("#remedy")["value"], page.select("#continue")) == ("reset", [])


def test_hints_belong_to_their_beat_and_only_those_asked_for_are_recorded(teacher):
    student = teacher.admit("Ada")
    student.edit("/class/guide/1", "layout=beats")
    assert "Move one marker" in student.edit("/class/guide/1", "hint=1").words(".hint")
    assert not student.edit("/class/guide/1", *MATCH, "beat=t").select(".hint")
    assert teacher.export("students")[0]["Step 1: hints"] == "1"


def test_the_whole_board_is_remembered_here_and_on_pages_not_yet_seen(app, student):
    assert student.open("/guide/2").select("[data-beat]")
    assert student.edit("/guide/1", "layout=whole").select(".board")
    assert student.open("/guide/2").select(".board")
    student.edit("/guide/2", "layout=beats")
    assert student.open("/guide/3").select("[data-beat]")
    assert student.open("/guide/1").select(".board")
    assert Browser(app).open("/guide/1").select("[data-beat]")


def test_two_tabs_never_conflict_over_which_beat_is_shown(app, student):
    other = Browser(app, like=student)
    student.edit("/guide/3", "beat=extremes")
    page = other.edit("/guide/3", "beat=keep", "keep")
    assert (page.select(".refusal"), page.beat) == ([], "keep")


def test_a_paused_class_can_move_between_beats_and_sees_no_verdict(teacher):
    student = teacher.admit("Ada")
    teacher.set("paused=on")
    page = student.edit("/class/guide/1", "layout=beats", *MATCH, "beat=t", "t=1/4")
    assert (page.beat, page.verdict("t"), page.audit) == ("t", "empty", "stale")
    assert not page.select("#continue, #results")
    assert page.select("#skip")


def test_an_instructor_watches_the_whole_board(teacher):
    teacher.admit("Ada").edit("/class/guide/1", "layout=beats", "t=1/7")
    assert teacher.look("/students/1/guide/1").select(".board [name=t][value='1/7']")


@pytest.mark.parametrize("example", ["screening", "spam", "fraud"])
def test_an_example_counts_cases_because_a_dot_may_stand_for_many(student, example):
    assert "Each dot is a" not in student.open(f"/examples/{example}").words("#prompt")
    hint = student.edit(f"/examples/{example}", "beat=posterior", "hint=1").words(".hint")
    assert "by the number of all the flagged" in hint


def test_an_examples_solution_ends_with_the_exact_forecast(student):
    solution = student.edit("/examples/fraud", "solution=open").words("#solution")
    assert "8.26%" in solution
    assert "nearest choice" not in solution


def test_a_count_that_is_given_for_a_share_gets_one_explanation(student):
    note = student.edit("/guide/1", *MATCH, "beat=t", "t=8").words("#note-t")
    assert note.endswith("a number of parts. Say what the number is out of, as in “2 of 5”.")


@pytest.mark.parametrize("step", STEPS, ids=lambda step: step.id)
def test_no_hint_repeats_what_a_wrong_answer_is_told(step):
    told = {str(each.hint) for each in questions(step.story)}
    assert told.isdisjoint(str(hint) for beat in step.beats for hint in beat.hints)


def test_a_term_keeps_its_punctuation_on_its_line(student):
    page = student.edit("/guide/4", "r=3/8", "beat=class", "class=not identified")
    assert page.words("#note-class .unbroken") == "“not identified” “incompatible”."


def test_a_solution_says_when_it_is_for_the_camera_before_the_change(student):
    assert "not reversed yet" in student.edit("/guide/2", "solution=open").words("#solution")
    page = student.edit("/guide/2", "preset=reversed", "solution=open")
    assert "on the board now" not in page.words("#solution")

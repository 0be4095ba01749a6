import pytest

from tests.authored import CHOICE, SCENARIO, TEXT

ONE = "/class/guide/1"


def click(teacher, button):
    """Press Back or Next, and give the control that it sent."""
    control = teacher.look("/projector").select_one(f"#{button}").get("value", "")
    if control:
        teacher.set(control)
    return control


def test_next_alone_runs_a_held_lecture_with_its_votes(teacher):
    teacher.do("/plan/ready", ready="50")
    teacher.set("pace=guide")

    def vote(asked):
        return [f"vote={stage} {asked}" for stage in ("first", "discuss", "second", "reveal")]

    assert list(iter(lambda: click(teacher, "next"), "")) == [
        *(*vote("guide guess"), "vote=", "pace=guide/1"),
        *(*vote("scenarios/1 guess"), "vote=", *vote("questions/1 answer")),
        *(f"pace=guide/{page}" for page in (2, 3, 4, 5, "conclusion")),
    ]


def test_next_skips_no_vote_or_survey_on_the_page_where_the_class_is_held(teacher):
    teacher.do("/plan/ready", ready="90")
    expected = {
        "questions/1": "vote=first questions/1 answer",
        "labs/response": "survey=ask asleep",
        "guide/conclusion": "pace=questions/3",  # a short text is written, and not voted on
    }
    for page, control in expected.items():
        teacher.set(f"pace={page}")
        assert click(teacher, "next") == control


def test_next_moves_only_the_projector_of_a_self_paced_class(teacher):
    teacher.do("/plan/ready", ready="20")
    assert list(iter(lambda: click(teacher, "next"), "")) == [
        "showing=guide/1",
        "showing=scenarios/1",
    ]
    assert teacher.admit("Sam").open("/class").path == "/class/guide"


def test_back_retraces_a_vote_and_then_the_pages(teacher):
    teacher.set("pace=guide/1", "vote=second guide/1 t")
    assert list(iter(lambda: click(teacher, "back"), "")) == [
        *("vote=discuss guide/1 t", "vote=first guide/1 t", "vote=", "pace=guide"),
    ]


def test_results_come_one_question_at_a_time_and_in_students_words(teacher):
    teacher.admit("Sam").edit(ONE, "t=37.5%", "class=not identified", "forecast=yes")
    teacher.set("showing=guide/1", "results=on")
    seen = []
    for _ in range(3):
        page = teacher.look("/projector")
        seen.append([label for label, (count,) in page.bars("#results").items() if count])
        click(teacher, "next")
        if len(seen) == 1:
            assert "the share of parts that were flagged" in page.words("#mistakes")
    assert seen == [["37.5%"], ["Many (not identified)"], ["Yes, because the camera is the same"]]
    page = teacher.look("/projector")
    assert (page.words(".page-name"), page.select("#results")) == ("Step 2", [])


def test_short_texts_reach_the_wall_only_when_results_are_shown(teacher):
    teacher.do("/questions/new", **TEXT)
    for text in ("Odds", "odds", "The curve"):
        teacher.admit("Sam").edit("/class/questions/1", f"answer={text}")
    teacher.set("showing=questions/1")
    assert "The curve" not in teacher.look("/projector").text
    teacher.set("results=on")
    assert teacher.look("/projector").words("#results li") == "Odds × 2 The curve"


@pytest.mark.parametrize("shown", ["answers=questions/1 answer", "vote=discuss questions/1 answer"])
def test_every_short_text_reaches_the_wall(teacher, shown):
    teacher.do("/questions/new", **TEXT)
    texts = {f"Point {number}" for number in range(12)}
    for text in texts:
        teacher.admit(text).edit("/class/questions/1", f"answer={text}")
    teacher.set("vote=first questions/1 answer")
    assert "Point" not in teacher.look("/projector").words("#wall")
    teacher.set(shown)
    assert {each.text for each in teacher.look("/projector").select("#results bdi")} == texts


@pytest.mark.parametrize(
    ("rate", "nearest"), [("1/37", ["10%", "30%"]), ("1/7", ["50%", "70%"]), ("3%", ["30%"])]
)
def test_a_forecast_midway_between_two_guesses_makes_both_the_nearest(teacher, rate, nearest):
    teacher.do("/scenarios/new", **SCENARIO | {"rate": rate})
    teacher.set("vote=first scenarios/1 guess")
    teacher.admit("Sam").vote("1/10")
    teacher.set("vote=reveal scenarios/1 guess")
    wall = teacher.look("/projector")
    assert [each.text for each in wall.select("#results [data-verdict=correct] bdi")] == nearest
    assert wall.words("#solution").startswith(f"The answer: {' or '.join(nearest)}.")


def test_a_poll_shows_each_students_present_answer(teacher):
    teacher.do("/questions/new", **CHOICE | {"right_option": ""})
    teacher.admit("Sam").edit("/class/questions/1", "answer=A", "answer=C")
    teacher.set("answers=questions/1 answer")
    assert list(teacher.look("/projector").bars("#results").values()) == [[0], [0], [1]]


def test_the_witness_pool_accounts_for_everyone(teacher):
    for number in (*range(1, 16), 1, 1):
        teacher.admit("Sam").edit("/class/guide/3", f"candidate={number}/16", "keep")
    teacher.admit("Has none")
    teacher.set("showing=guide/3", "results=on")
    page = teacher.look("/projector")
    assert sum(int(each.text.split()[-1]) for each in page.select(".pool .muted")) == 17
    assert page.words("#pooled") == "Students with a witness: 17. Students without one: 1."
    teacher.admit("Sam").edit("/class/guide/3", "t=1/2")
    for button, shows_pool in (("next", False), ("back", True)):
        click(teacher, button)
        assert bool(teacher.look("/projector").select("#pool")) == shows_pool


@pytest.mark.parametrize(
    ("control", "state", "undo"),
    [
        ("pace=guide", "Everyone is held here", "pace="),
        ("paused=on", "Paused", "paused=off"),
        ("solutions=off", "Solutions withheld", "solutions=on"),
        ("joining=off", "Joining closed", "joining=on"),
    ],
)
def test_the_wall_shows_the_state_and_has_every_control(teacher, control, state, undo):
    before = teacher.look("/projector")
    assert (state in before.words("#states"), len(before.select(f'[value="{control}"]'))) == (
        False,
        1,
    )
    after = teacher.do("/projector", set=control)
    assert (state in after.words("#states"), len(after.select(f'[value="{undo}"]'))) == (True, 1)
    assert bool(after.select("[data-join-code]")) == (control != "joining=off")


def test_the_questions_of_a_scenario_can_be_told_apart(teacher):
    lecture = teacher.add("lecture", "Week 2", "20")
    lecture.set("showing=scenarios/1")
    wall = lecture.look("/projector")
    prompts = [each.words("span") for each in wall.select("#questions li")]
    assert len(set(prompts)) == len(prompts) == 4
    assert "Cases: people" not in wall.words("#givens")

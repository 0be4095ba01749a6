"""Rule 8: each beat has its own settings. Links and typed numbers go to the right ones."""

import pytest

from app.learn.labs import LABS

every_lab = pytest.mark.parametrize("name", [id.removeprefix("labs/") for id in LABS])


def test_typed_numbers_go_on_to_the_rest_of_the_task_and_no_further(lab):
    student = lab("decisions", "cheapest")
    student.enter("a1=7")
    assert [student.go(it).typed["a1"] for it in ("threshold", "regret", "repaired")] == [
        "7",
        "7",
        "2",
    ]
    assert (student.edit("undo").beat, student.go("regret").typed["a1"]) == ("regret", "2")


def test_a_beat_that_is_finished_or_was_changed_keeps_its_numbers(lab):
    student = lab("decisions")
    student.edit("threshold=1/3", "regret_a1=5", "cheapest_a1=7")
    assert [student.go(it).typed["a1"] for it in ("threshold", "copied", "regret")] == [
        "2",
        "7",
        "5",
    ]


@pytest.mark.parametrize("beat", ["found-corner", "room", "many"])
def test_skip_never_replaces_a_typed_table(lab, beat):
    student = lab("states", beat)
    typed = student.enter("m13=0.3", "m23=0.3", "m33=0.4").typed
    assert student.press("#skip").typed == typed
    while student.screen.button("#skip"):
        student.press("#skip")
    assert student.go(beat).typed == typed


def test_the_survey_follows_the_town_until_it_is_typed(lab):
    student = lab("shift", "made-outcome")
    assert student.enter("seek=3", "p11=30").typed["q11"] == "90"
    screen = student.enter("q11=7", "p12=10")
    assert (screen.typed["q11"], screen.typed["q12"], screen.stops) == ("7", "180", {})
    assert "has been typed" in screen.said
    assert "seek" not in screen.typed
    screen = student.press("#remedy")
    assert (screen.typed["p11"], screen.typed["q11"], screen.typed["seek"]) == ("30", "30", "1")


@every_lab
def test_a_link_from_any_beat_shows_the_same_picture_and_carries_no_credit(lab, name):
    student = lab(name)
    student.finish()
    for beat in LABS[f"labs/{name}"].beats:
        mine = student.go(beat.id)
        query = mine.page.select_one("#share")["href"].partition("?")[2]
        theirs = lab(name, link=query).screen
        assert (theirs.beat, theirs.tasks_done) == (beat.id, [])
        if all(each.shared for each in beat.fields) and not beat.question:
            assert theirs.drawing == mine.drawing
        assert student.open(query).page.audit == "pass"


@pytest.mark.parametrize(
    ("name", "query", "beat"),
    [
        (
            "shift",
            "reach=1&misrecorded=0&seek=3&q11=7&q12=180&level=1&mystery=A&task=1",
            "made-outcome",
        ),
        ("shift", "mystery=C&task=4", "pair-C"),
        ("response", "c=9/10&task=2", "more-or-fewer"),
        ("response", "c=1/2&task=4", "tossed"),
        ("case-control", "ratio=2&assumed=1/2&shape=bent&task=3", "refits"),
        ("decisions", "budget=0.3&a0=1&a1=2&spoiled=1/2&source=noisy&task=4", "broken"),
        ("learners", "learner=lda&ratio=5&shape=straight&seed=2&c=0.02&task=1", "fit-lda"),
        ("samples", "own-hits=60&own-size=900&rates=known&own-a=0.8&task=4", "own-counts"),
        (
            "states",
            "states=2&cells=counts&m11=40&m21=10&m12=5&m22=45&mu1=3&mu2=7&task=1",
            "symbols",
        ),
    ],
)
def test_a_link_that_names_a_task_opens_the_beat_that_can_show_its_settings(lab, name, query, beat):
    screen, given = lab(name, link=query).screen, dict(it.split("=") for it in query.split("&"))
    assert screen.beat == beat
    assert all(given.get(setting, text) == text for setting, text in screen.typed.items())


def test_a_setting_that_a_links_task_does_not_use_goes_to_the_task_that_does(lab):
    student = lab("decisions", link="task=1&budget=0.3&a1=7")
    assert (student.screen.typed["budget"], student.go("regret").typed["a1"]) == ("0.3", "7")


def test_a_link_keeps_the_ticks_and_can_be_undone(lab):
    student = lab("response")
    student.edit("traded_c=2/3", "price=3")
    screen = student.open("beat=price&c=3/5")
    assert (screen.typed["c"], screen.page.value("price"), screen.tasks_done) == ("3/5", "3", [3])
    assert "ticks are kept" in screen.page.words(".banner")
    assert student.edit("undo").typed["c"] == "2/3"


def test_a_link_neither_carries_nor_sets_the_students_own_rule(lab):
    link = lab("decisions", "built").enter("g4=1").page.select_one("#share")["href"]
    assert link.endswith("?beat=built&budget=1/5&source=sampled")
    assert lab("decisions", link="beat=built&g4=1").screen.typed["g4"] == "0"


@pytest.mark.parametrize("query", ["task=7", "beat=nowhere", "seed=9"])
def test_a_link_that_cannot_be_followed_says_so(lab, query):
    assert "The link was not opened" in lab("learners", link=query).screen.page.words(".banner")


@every_lab
def test_a_number_that_cannot_be_read_is_shown_in_place_of_the_picture_and_put_back(student, name):
    id, seen = f"labs/{name}", 0
    for beat in LABS[id].beats:
        page = student.edit(f"/{id}", f"beat={beat.id}", "layout=whole")
        for box in page.select("#numbers input")[:3]:
            broken = student.edit(f"/{id}", "layout=beats", f"{box['name']}=x")
            assert broken.select_one(f'[name="{box["name"]}"]').get("aria-invalid") == "true"
            assert not broken.select("#figure, #prompt, #feedback")
            assert student.edit(f"/{id}", broken.select_one("#remedy")["value"]).select("#figure")
            seen += 1
    assert seen or name == "learners"  # its settings are all chosen from lists


def test_a_hidden_rate_does_not_hold_the_calculator_up(lab):
    screen = lab("samples", "own-counts").enter("rates=known", "own-a=x", "rates=counted")
    assert screen.row("Method") == "Lang–Reiczigel"


def test_the_calculator_refuses_more_positives_than_people(lab):
    screen = lab("samples", "own-counts").enter("own-hits=4,000")
    assert "more than the 3,330 who were tested" in screen.page.words("#note-own-counts_own-hits")
    assert not screen.page.select("#numbers table")


def test_a_state_with_no_cases_is_explained(lab):
    screen = lab("states", "loaded").enter("cells=counts", "states=2", "m11=0", "m21=0")
    assert "apples: This column has no cases" in screen.page.words("#numbers .note")


@pytest.mark.own_language
def test_a_states_name_cannot_reverse_the_text_around_it(lab):
    screen = lab("states", link="beat=loaded&names=c%E2%80%AEat%0Ad%00og").screen
    assert screen.page.words("#table-1 thead th") == "cat dog C today"


def test_a_table_stays_the_same_camera_in_counts_and_with_more_states(lab):
    student = lab("states", "symbols")
    rates, mix = student.screen.typed, student.screen.row("the mix")
    screen = student.enter("cells=counts")
    assert (screen.typed["m11"], screen.typed["mu1"], screen.row("the mix")) == ("80", "45", mix)
    assert student.enter("cells=rates").typed == rates
    assert student.enter("states=5").row("the mix") == f"{mix} 0% 0%"
    assert student.enter("states=3").typed == rates

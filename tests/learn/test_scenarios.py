"""A scenario's sentences are translated whole, and an author's words are only ever labels."""

from dataclasses import replace
from fractions import Fraction as F
from gettext import NullTranslations
from itertools import product

import pytest

from app import i18n
from app.core.mixture import Channel, Problem
from app.courses.plans.kinds.scenario.inverse import ScenarioPage
from app.courses.plans.kinds.scenario.numbers import forward_versions, versions
from app.courses.plans.kinds.scenario.rules import OwnScenario
from app.display.numbers import Notation
from app.learn import scenarios
from app.learn.board import beats
from app.learn.board.audit import questions
from app.learn.board.board import FREE_BOARD
from app.learn.board.derivation import derive
from app.learn.board.exercise import Exercise
from app.learn.board.fields import board_text
from app.learn.board.pictures.forecast_curve import forecast_curve
from app.learn.board.pictures.forward_line import forward_line
from app.learn.board.pictures.mix import MixPicture, Rows
from app.learn.board.pictures.population import Population
from app.learn.board.pictures.tickets import text_anchor
from app.learn.board.views.sheets import GivenControls
from app.learn.diagnosis.case import Topic
from app.learn.diagnosis.pages import random_case
from app.learn.diagnosis.questions import parts_of
from app.learn.examples.rules import EXAMPLES
from app.learn.generator import SEEDS, generate
from app.learn.story import STORIES, Story
from tests.authored import RANGES, SCENARIO
from tests.catalogue import extracted, forms
from tests.walkthrough import play

LABELS = {
    "cases": "pacientes",
    "detector": "<b>PCR</b>",
    "s": "{s} 100%",
    "n": "%(n)s sanos",
    "positive": "positivos",
    "negative": "Screening",
}
AUTHORS = scenarios.Scenario.of_author("Gripe", "Una clínica.", **LABELS)
WITH_COMMAS = i18n.Language("commas", "", ",", " ", "{} %")
RATES = (F(0), F(1, 4), F(3, 4), F(1))
PROBLEMS = [
    *(Problem(Channel(a, b), r) for a, b, r in product(RATES, RATES, (F(0), F(1, 32), F(3, 8)))),
    *(story.problem for story in STORIES.values()),
    Problem(Channel(F(87, 100), F(13, 1000)), F(19118, 10**6) + F(1, 7 * 10**7)),
]


@pytest.fixture
def looked_up(monkeypatch, request):
    """Every message that is asked for, in a language that no cache has met."""
    found = set()

    class Recorder(NullTranslations):
        def gettext(self, message):
            return self.pgettext(None, message)

        def pgettext(self, context, message):
            if i18n.language.get() is not i18n.ENGLISH:
                found.add((context, message))
            return message

    monkeypatch.setattr("app.i18n.messages.translations", Recorder)
    with i18n.using(i18n.Language(request.node.name, "")):
        yield found


def unlisted(looked_up):
    assert len(looked_up) > 20
    return looked_up - {(each.context, forms(each.id)[0]) for each in extracted()}


def texts_of(question):
    yield from (question.prompt, question.hint, question.why, question.units)
    for mistake, _ in question.rules:
        yield from (mistake.looks_like, mistake.advice)


def beat_texts(activity):
    for beat in activity.beats:
        yield from (beat.title, beat.prompt, beat.explanation, beat.result, *beat.hints)
    yield from (each.why for each in activity.fixed_questions)


def picture_texts(board):
    mix = MixPicture(board, "counts", Rows.TWO, True, True)
    yield from (mix.label, mix.handle.label, mix.markers.description, *mix.markers.each)
    yield from map(board.story.scenario.name, ("cases", "n", "positive", "negative"))
    if population := mix.population:
        yield from (population.heading, population.flagged, population.not_flagged)
        yield from (population.dot_size, population.observed, *population.part_labels)
    else:
        yield from (mix.flag_row.label, mix.flag_row.description)


def board_texts(story):
    yield from (story.text, story.forecast_question, *derive(story))
    yield from (forward_line(story).summary, forecast_curve(story, F(1, 2)).summary)
    for question in (*questions(story), *questions(story, F(1, 3))):
        yield from texts_of(question)
    exercise = Exercise("", "", story)
    for candidate in ("0", "1/3", "1"):
        snapshot = play(exercise, f"candidate={candidate}", "class=incompatible", "check=")
        yield from (beats.match_feedback(snapshot), *picture_texts(snapshot.model))


def written(texts):
    return " ".join(str(text) for text in texts if not callable(text))


@pytest.mark.parametrize("words", scenarios.ON_BOARD, ids=lambda words: words.id)
def test_every_sentence_of_a_board_is_in_the_catalogue(looked_up, words):
    words = AUTHORS if words.is_own else words
    for problem in PROBLEMS:
        story = Story.of_values(problem, words)
        written(board_texts(story))
        if words.is_own or words is scenarios.PLAIN:
            page = ScenarioPage("", story)
            written((page.statement, page.takeaway, *beat_texts(page)))
    assert unlisted(looked_up) == set()


def test_every_sentence_of_a_ready_problem_is_in_the_catalogue(looked_up):
    for seed in (*range(60), *range(SEEDS, SEEDS + 20)):
        story = generate(seed).story
        in_guide = story.scenario in scenarios.IN_GUIDE
        written(beat_texts(Exercise("", "", story, explains_picture=in_guide)))
    for example in EXAMPLES.values():
        written(beat_texts(example))
    for id, story in STORIES.items():
        controls = GivenControls(story, None, None, None)
        hints = FREE_BOARD.hints_for(play(FREE_BOARD, f"example={id}"))
        written((controls.rates_heading, story.scenario.word("positive"), *hints))
    assert unlisted(looked_up) == set()


@pytest.mark.parametrize("words", scenarios.IN_DIAGNOSIS, ids=lambda words: words.id)
def test_every_sentence_of_a_diagnosis_is_in_the_catalogue(looked_up, words):
    is_an_authors = words.is_own or words is scenarios.DIAGNOSTIC[0]
    words = AUTHORS if words.is_own else words
    for topic, is_told in product(Topic, (True, not is_an_authors)):
        case = random_case(topic, "", words)._replace(tells_prevalence=is_told)
        written((case.statement, *map(words.word, ("cases", "s", "n", "positive", "negative"))))
        for part in parts_of(case):
            written((*map(case.say, (part.prompt, *part.hints)), *texts_of(part.question(case))))
    assert unlisted(looked_up) == set()


def test_a_built_in_scenario_gives_the_translator_no_noun_to_place():
    messages = {forms(each.id)[0] for each in extracted()}
    assert "What share of the flagged parts is scratched?" in messages
    slots = [f"{{{name}}}" for name in ("cases", "s_cases", "positive", "detector")]
    assert [text for text in messages if any(slot in text for slot in slots)] == []


def test_an_authors_words_are_quoted_as_they_are_and_never_looked_up(looked_up):
    story = replace(STORIES["screening"], scenario=AUTHORS)
    assert story.forecast_question == (
        "What share of the “positivos” cases is in the group “{s} 100%”?"
    )
    assert story.rates == (
        "The test reports “positivos” for 95% of “{s} 100%” cases and 5% of “%(n)s sanos” cases."
    )
    told = written((*board_texts(story), ScenarioPage("", story).statement))
    assert "Una clínica. Cases: pacientes. Test: <b>PCR</b>." in told
    assert [it for _, it in looked_up if it in LABELS.values() or "pacientes" in it] == []


def test_an_authors_markup_stays_text_on_the_page(teacher):
    assert teacher.do("/scenarios/new", **SCENARIO | LABELS).status == 200
    page = teacher.admit("Sam").edit("/class/scenarios/1", "layout=whole", "solution=open")
    assert "Test: &lt;b&gt;PCR&lt;/b&gt;." in page.source
    assert "1,000 cases (pacientes)." in page.words("#picture")


@pytest.mark.parametrize("typed", ["45 of 140 pacientes", "45 enfermos of the 140 positivos"])
def test_an_authors_labels_may_follow_a_number(typed):
    own = OwnScenario.read(SCENARIO | LABELS | {"s": "enfermos"})
    forward = replace(own, topic=Topic.PREDICTIVE_VALUES).case_for("", "")
    asked = (questions(own.story_for("", "")).posterior, parts_of(forward)[0].question(forward))
    assert [question.judge(typed).passed for question in asked] == [True, True]


def test_a_students_numbers_do_not_depend_on_the_language():
    numbers = OwnScenario.read(SCENARIO | RANGES).numbers

    def drawn():
        topic = Topic.LIKELIHOOD_RATIOS
        cases = [random_case.__wrapped__(topic, str(name)) for name in range(30)]
        return versions.__wrapped__(numbers), forward_versions.__wrapped__(numbers, topic), cases

    in_english = drawn()
    with i18n.using(WITH_COMMAS):
        assert drawn() == in_english


def test_what_the_board_writes_into_a_field_does_not_depend_on_the_language():
    story = Story(Problem(Channel(F(9, 10), F(1, 200)), F(1, 10)), notation=Notation.PERCENTS)

    def stored():
        board = play(Exercise("", "", story)).model
        stops = MixPicture(board, "counts", Rows.TWO, True, True).handle.stops
        return board_text(story, F(1, 2)), [stop.edit for stop in stops], stops[1].text

    *in_english, spoken = stored()
    with i18n.using(WITH_COMMAS):
        assert stored() == (*in_english, "0,01 %")
    assert spoken == "0.01%"


def test_a_shared_question_tells_each_student_in_their_own_language():
    asked = questions(STORIES["fraud"])
    with i18n.using(WITH_COMMAS):
        assert "0,5" in asked.judge("", "0.5%", "")[1].message
    assert "0.5%" in asked.judge("", "0.5%", "")[1].message


def test_a_long_label_keeps_inside_its_picture():
    assert [text_anchor(0.3, label) for label in ("x" * 14, "阳" * 14)] == ["middle", "start"]
    story = Story(STORIES["screening"].problem, AUTHORS._replace(negative="阴" * 14))
    few, many = (Population(story, story.problem.channel.table(t)) for t in (F(0), F(2, 5)))
    assert (bool(few.not_flagged), many.not_flagged) == (True, "")

import json
from fractions import Fraction

import pytest

from app.courses.plans.file import MAX_BYTES, read_plan, write_plan
from app.courses.plans.kinds.question import rules as question
from app.courses.plans.kinds.question.rules import OwnQuestion
from app.courses.plans.kinds.scenario.rules import OwnScenario, ProblemEntries
from app.courses.plans.plan import MAX_OWN_PAGES, Plan, plan_from
from app.courses.plans.ready import READY_PLANS
from app.engine.edit import Refused
from tests.authored import CHOICE, NUMBER, PLAN_PAGES, RANGES, SCENARIO, TEXT
from tests.support import ROOT

OUTLINE = [
    OwnScenario.read(SCENARIO | RANGES | {"story": "Zoë's “cows” 牛"}),
    *map(OwnQuestion.read, (CHOICE, NUMBER, TEXT)),
    ProblemEntries().read({"a": "75%", "b": "1/2", "r": "19/32"}),
    *(OwnScenario(), OwnScenario()),
    *PLAN_PAGES,
]


def file(*pages, **changes):
    document = {"format": "base-rate-workshop-plan", "version": 1, "pages": pages}
    return json.dumps(document | changes).encode()


def test_every_kind_of_page_comes_back_from_a_file_and_from_the_database():
    assert read_plan(write_plan(OUTLINE)) == OUTLINE
    plan = Plan().following(OUTLINE).dropping("questions/2")
    assert plan_from(plan.stored) == plan


def test_a_file_of_version_1_is_read_in_every_release():
    assert read_plan((ROOT / "tests/cases/plan-version-1.json").read_bytes()) == [
        *OUTLINE[:7],
        "guide",
        "guide/1",
    ]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le"])
def test_a_file_that_an_editor_has_saved_again_reads_the_same(encoding):
    text = write_plan(OUTLINE).decode().replace("\n", "\r\n")
    assert read_plan(text.encode(encoding)) == OUTLINE


def test_a_number_that_was_typed_without_quotes_is_read_exactly():
    (problem,) = read_plan(file({"problem": {"a": 0.7, "b": 0, "r": 0.1}}, version=1.0))
    assert problem.story_for("", "").problem == ((Fraction(7, 10), 0), Fraction(1, 10))


def test_the_largest_plan_fits_in_a_file():
    longest = {"prompt": question.MAX_PROMPT, "explanation": question.MAX_EXPLANATION}
    entries = CHOICE | {name: "𠀀" * limit for name, limit in longest.items()}
    for number, name in enumerate(question.OPTION_ENTRIES.values()):
        entries[name] = chr(0x20000 + number) * question.MAX_OPTION
    outline = [*PLAN_PAGES, *[OwnQuestion.read(entries)] * MAX_OWN_PAGES]
    assert read_plan(write_plan(outline)) == outline


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" ", "is empty"),
        (b"Name,Mark\nSam,3", "not a plan file"),
        (b"[1, 2]", "not a plan file"),
        (b"[" * 100_000, "not a plan file"),
        (b"PK\x03\x04\xff\xfe", "not a plan file"),
        (b" " * (MAX_BYTES + 1), "The limit is 250 KB"),
        (write_plan(OUTLINE)[:300], "cut short at line"),
        (write_plan(OUTLINE).decode().encode("cp1252", "replace"), "save it as UTF-8"),
        (file({"page": "guide"}, version=2), "has version “2”"),
        (file(), "no list of pages"),
        (file({"page": "guide"}, {"page": "guide/9"}), "Page 2 .* no page called “guide/9”"),
        (file({"page": "guide"}, {"page": "guide"}), "twice"),
        (file({"page": ["guide"]}), "no page called"),
        (file("guide"), "exactly one of these"),
        (file({"scenario": ["x"]}), "named texts"),
        (file({"scenario": SCENARIO | {"rate": "5"}}), "“rate”.*add %"),
        (file({"scenario": SCENARIO | {"storey": "x"}}), "no entry called “storey”"),
        (file({"question": TEXT | {"prompt": "\ud800"}}), "Type a question"),
        (file(*[{"question": TEXT}] * (MAX_OWN_PAGES + 1)), "more than 40"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_cause(data, cause):
    with pytest.raises(Refused, match=cause):
        read_plan(data)


@pytest.mark.parametrize("minutes", [20, 50, 90])
def test_a_ready_plan_nearly_fills_its_time_and_passes_the_editors_checks(minutes):
    ready = READY_PLANS[str(minutes)]
    assert minutes - 3 <= ready.plan.minutes <= minutes
    assert read_plan(write_plan(ready.outline)) == ready.outline

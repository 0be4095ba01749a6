"""Samples are not populations: estimates, intervals, unseen drift, and a calculator."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from app.core.mixture import PRESETS, Channel
from app.engine.activity import State
from app.engine.question import Choice, Mistake, Option, Typed, WrongRule
from app.estimation.calculator import Survey
from app.estimation.intervals import METHODS, Count
from app.labs.common.lab import Assignment, Goal, Lab, Setting, Values, setup
from app.labs.samples.sampling import Sampling
from app.parsing.answers import read_probability
from app.parsing.counts import MAX_COUNT, read_count
from app.parsing.numerals import Unreadable
from app.workshop.mistakes import CLAMPED, R_FOR_T, SENSITIVITY_AS_INTERVAL

# Bendavid and others, 2021: antibody tests in Santa Clara County, and the kit's validation.
SANTA_CLARA = Survey(Count(50, 3330), (Count(130, 157), Count(16, 3324)))
_COUNTS = {"own": "reports", "s": "labelled S cases", "n": "labelled N cases"}


class Samples(NamedTuple):
    sampling: Sampling
    checked: bool
    survey: Survey | None
    survey_errors: Mapping[str, str]


def _read_size(text: str, quantity: str) -> int:
    if not (size := read_count(text, quantity)):
        raise Unreadable("With no cases there is no share. Type 1 or more.")
    return size


def _santa_clara() -> dict[str, int]:
    assert SANTA_CLARA.counted
    counts = zip(_COUNTS, (SANTA_CLARA.reports, *SANTA_CLARA.counted), strict=True)
    return {f"{name}-{part}": n for name, count in counts for part, n in count._asdict().items()}


def _survey(values: Values) -> tuple[Survey | None, dict[str, str]]:
    counted = values["rates"] == "counted"
    names = list(_COUNTS) if counted else ["own"]
    counts = {name: Count(values[f"{name}-hits"], values[f"{name}-size"]) for name in names}
    if errors := {
        f"{name}-hits": f"That is more than the {count.size:,} {_COUNTS[name]}."
        for name, count in counts.items()
        if count.hits > count.size
    }:
        return None, errors
    rates = (counts["s"], counts["n"]) if counted else Channel(values["own-a"], values["own-b"])
    return Survey(counts["own"], rates, values["method"], int(values["level"]) / 100), {}


_SMALL, _FEW = Sampling(PRESETS["separated"], Fraction(1, 4), 32), 6
_CLAMPED = CLAMPED._replace(advice="That would hide how far off the sample is. Give it raw.")
_ESTIMATE = Typed(
    "estimate",
    f"With a = {_SMALL.channel.a} and b = {_SMALL.channel.b}, {_FEW} of {_SMALL.size} reports are "
    "+. What is the estimate of t?",
    _SMALL.estimate(_FEW),
    "t",
    hint="Use (r − b)/(a − b) on the sample's share, and report whatever comes out.",
    why="In a whole population that would be incompatible. In a sample it can be chance.",
    rules=[WrongRule(_CLAMPED, Fraction(0)), WrongRule(R_FOR_T, Fraction(_FEW, _SMALL.size))],
    probability=False,
)
_WHICH = Choice(
    "which",
    "Which of the two shrinks as n grows?",
    "interval",
    (
        Option("interval", "The interval"),
        Option("both", "Both", mistake=SENSITIVITY_AS_INTERVAL),
        Option("sensitivity", "The sensitivity", "There is no n in Δr/(a − b)."),
    ),
    why="The sensitivity only converts. The interval says how far r itself may be off.",
)
_MORE_DATA = Mistake(
    "more data taken to cure a wrong channel",
    "true only if the channel is right",
    "More reports pin r down, and the wrong a and b turn it into the wrong t.",
)
_CURE = Choice(
    "cure",
    "Predict: what will more unlabelled reports do to the coverage?",
    "lower",
    (Option("restore", "Restore it", mistake=_MORE_DATA), Option("lower", "Lower it further")),
    why="The intervals narrow around the wrong value.",
)
_FALSE_ALARMS = Typed(
    "false-alarms",
    f"If nobody there had antibodies, what b would explain all {SANTA_CLARA.reports.hits} "
    f"positives in {SANTA_CLARA.reports.size:,}?",
    SANTA_CLARA.reports.rate,
    "b",
    hint="With t = 0, the forward equation is r = b.",
    why="When t is small, a small error in b is everything. So b's own sample must count.",
)


class SamplesLab(Lab[Samples]):
    id = "labs/samples"
    title = "Samples are not populations"
    blurb = "Draw samples, test an interval, let the channel drift. Then bring your own counts."
    task = "Real records give a count, not an exact r. How far off can the estimate be?"
    typed = {
        "a": Setting(str(_SMALL.channel.a), read_probability, "a"),
        "b": Setting(str(_SMALL.channel.b), read_probability, "b"),
        "t": Setting(str(_SMALL.t), read_probability, "t"),
        "n": Setting(str(_SMALL.size), _read_size, "n"),
        "seed": Setting("1", read_count, "seed"),
        "own-a": Setting("0.9", read_probability, "a"),
        "own-b": Setting("0.01", read_probability, "b"),
        **{
            name: Setting(str(count), *((_read_size, "n") if "size" in name else (read_count,)))
            for name, count in _santa_clara().items()
        },
    }
    chosen = {
        "draws": {"25": "25 times", "1": "once", "1000": "1,000 times"},
        "method": {name: name for name in METHODS},
        "level": {level: f"{level}%" for level in ("95", "90", "99")},
        "drift": {"no": "as stated", "yes": "drifts, unseen"},
        "labels": {"no": "none", "yes": "check some"},
        "rates": {"counted": "counted", "known": "known"},
    }
    santa_clara = setup(rates="counted", **_santa_clara())
    nudge = Fraction(1, 8)
    terms = {
        "t": "the share of cases in the hidden state S; the rest are N",
        "a, b": "the chance of a + report in S, and in N: the channel",
        "n, r": "the number of reports, and the share that are +",
        "coverage": "how often the interval holds the true t",
        "sensitivity": "how far t moves for a given move in r",
    }
    takeaway = (
        "An interval covers the luck of the sample, and nothing else. It assumes the channel, so "
        "only labelled cases can show that it is aimed at the right place."
    )

    def experiment(self, values: Values) -> Samples:
        sampling = Sampling(
            Channel(values["a"], values["b"]),
            values["t"],
            values["n"],
            int(values["draws"]),
            values["seed"],
            values["method"],
            int(values["level"]) / 100,
            values["drift"] == "yes",
        )
        return Samples(sampling, values["labels"] == "yes", *_survey(values))

    def is_santa_clara(self, survey: Survey) -> bool:
        return (survey.reports, survey.rates) == (SANTA_CLARA.reports, SANTA_CLARA.rates)

    def command(self, state: State, name: str) -> Mapping[str, object] | None:
        if name != "again":
            return None
        return {"seed": self.bench(state).experiment.sampling.seed % MAX_COUNT + 1}

    def assignments(self, it: Samples) -> Sequence[Assignment]:
        s = it.sampling
        honest = not s.channel.blind and not s.drifted
        misled = not s.channel.blind and s.drifted and s.coverage < 0.5
        exposed = s.drifted and it.checked and any(each.exposed for each in s.rechecks)
        weak = honest and abs(s.channel.a - s.channel.b) <= Fraction(1, 10)
        known = it.survey is not None and it.survey.counted is None
        stray = honest and s.drawn_outside > 0
        return [
            Assignment(
                "Draw samples",
                "The population is known and the channel is right. Only the sample varies.",
                [
                    _ESTIMATE,
                    Goal(
                        "strayed", "Draw an estimate outside [0, 1]", stray, "", "Draw 1,000 times."
                    ),
                ],
                (
                    "A sample's share of + is r plus noise, and the inverse passes that noise on.",
                    "The estimate is (r − b)/(a − b), with the sample's share for r.",
                ),
            ),
            Assignment(
                "Interval against sensitivity",
                "Each line is one sample's confidence interval for t.",
                [Goal("weakened", "Bring a within 1/10 of b", weak, "", "Try a = 0.35."), _WHICH],
                (
                    "Change n and watch both. Then move a toward b.",
                    "The interval for r narrows with n. Both are then divided by |a − b|.",
                ),
            ),
            Assignment(
                "Let the channel drift",
                "The estimate still uses the stated a and b.",
                [
                    _CURE,
                    Goal(
                        "misled",
                        "With drift, push the coverage under 50%",
                        misled,
                        solution="With a = 3/4 and b = 1/4, try n = 1000.",
                    ),
                    Goal(
                        "exposed", "Expose the drift with labels", exposed, "", "Check some labels."
                    ),
                ],
                (
                    "Let the channel drift, and raise n. Where do the intervals gather?",
                    "Only labelled cases measure a and b directly. Check some.",
                ),
            ),
            Assignment(
                "Calculator: your own counts",
                "It opens on a real survey of COVID-19 antibodies. Type over it.",
                [
                    _FALSE_ALARMS,
                    Goal("known", "Try counts with a and b known", known, "", "Choose “known”."),
                ],
                (
                    "With nobody in S, where does every + come from?",
                    "With t = 0, r = a·t + b·(1 − t) becomes r = b.",
                ),
            ),
        ]

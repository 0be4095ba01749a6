"""A lab: an experiment with settings, and four assignments that are audited against it."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from types import MappingProxyType
from typing import Any, Generic, NamedTuple, TypeVar
from urllib.parse import parse_qsl, urlencode

from app.engine.activity import NOTHING, Activity, Refused, State, Task
from app.engine.grading import Verdict
from app.engine.question import Check, Question
from app.parsing.numerals import Unreadable

TASKS = 4

Experiment = TypeVar("Experiment")
Values = Mapping[str, Any]


class Setting(NamedTuple):
    """A typed field that sets the experiment up."""

    opening: str
    read: Callable[[str, str], object]
    quantity: str = ""


class Goal(NamedTuple):
    """Something to bring about with the settings. `feedback` says how things stand."""

    name: str
    text: str
    met: bool
    feedback: str = ""
    solution: str = ""


@dataclass(frozen=True)
class Assignment:
    """One task. While `blocked` says why it cannot be put, its questions are not asked."""

    title: str
    text: str
    items: Sequence[Goal | Question]
    hints: tuple[str, str]  # a nudge, then the way
    blocked: str = ""


@dataclass(frozen=True)
class Bench(Generic[Experiment]):
    """A state, read. While a setting has an error, the experiment uses its last readable value."""

    experiment: Experiment
    errors: Mapping[str, str]
    assignments: Sequence[Assignment]

    @cached_property
    def questions(self) -> list[Question]:
        asked = (item for each in self.assignments if not each.blocked for item in each.items)
        return [item for item in asked if not isinstance(item, Goal)]


def setup(**settings: object) -> str:
    """The edit that makes several settings at once. An underscore in a name stands for a hyphen."""
    return "setup=" + urlencode({name.replace("_", "-"): v for name, v in settings.items()})


class Lab(Activity, Generic[Experiment]):
    """Settings are typed or chosen. What has once been met stays ticked while they change."""

    blurb: str
    terms: Mapping[str, str]  # what a student who starts here has to be told
    typed: Mapping[str, Setting] = MappingProxyType({})
    chosen: Mapping[str, Mapping[str, str]] = MappingProxyType({})  # the first option opens
    free: State = NOTHING  # text that is kept as it is, and read by the experiment
    disclosures = Activity.disclosures | {"task"}
    poses = ("task",)

    def __init__(self) -> None:
        self.sheet = self.id
        readable = [f"readable-{name}" for name in self.typed]
        self._inputs = (*self.typed, *readable, *self.chosen, *self.free)
        self._bench = lru_cache(maxsize=256)(self._read)
        self.choices = {name: tuple(options) for name, options in self.chosen.items()}
        self.choices["task"] = tuple(str(number + 1) for number in range(TASKS))
        self.derived = frozenset({"met", *readable})
        self.shared = (*self.typed, *self.chosen, *self.free, "task")

    @cached_property
    def opening(self) -> State:  # type: ignore[override]
        """Worked out on first use, because running an experiment may import SciPy."""
        settings = {name: setting.opening for name, setting in self.typed.items()}
        settings |= {f"readable-{name}": text for name, text in settings.items()}
        settings |= {name: next(iter(options)) for name, options in self.chosen.items()}
        settings |= self.free
        items = (item for each in self.bench(settings).assignments for item in each.items)
        answers = {item.name: "" for item in items if not isinstance(item, Goal)}
        return {**settings, **answers, "task": "1", "met": ""}

    def open_task(self, state: State) -> Assignment:
        return self.bench(state).assignments[int(state["task"]) - 1]

    def hints_for(self, state: State) -> Sequence[str]:
        return self.open_task(state).hints

    def part(self, state: State) -> str:
        return f"task {state['task']}"

    def in_view(self, item: Goal | Question, state: State) -> bool:
        """Whether an item of the open task is shown. A long task may show one at a time."""
        return True

    def experiment(self, values: Values) -> Experiment:
        raise NotImplementedError

    def assignments(self, experiment: Experiment) -> Sequence[Assignment]:
        raise NotImplementedError

    def bench(self, state: State) -> Bench[Experiment]:
        return self._bench(tuple(state[name] for name in self._inputs))

    def _read(self, inputs: tuple[str, ...]) -> Bench[Experiment]:
        state = dict(zip(self._inputs, inputs, strict=True))
        values: dict[str, object] = {name: state[name] for name in (*self.chosen, *self.free)}
        errors = {}
        for name, (_, read, quantity) in self.typed.items():
            try:
                values[name] = read(state[name], quantity)
            except Unreadable as cause:
                errors[name] = str(cause)
                values[name] = read(state[f"readable-{name}"], quantity)
        experiment = self.experiment(values)
        return Bench(experiment, errors, self.assignments(experiment))

    def command(self, state: State, name: str) -> Mapping[str, object] | None:
        """The settings that one of the lab's own buttons makes, if it has one of this name."""
        return None

    def apply(self, state: State, field: str, value: str) -> State:
        if field == "reset" or field == "link":
            return super().apply(state, field, value)
        changes = self._setup(value) if field == "setup" else self.command(state, field)
        after = self._set(state, {field: value} if changes is None else changes)
        # An answer to one problem is not an attempt at the next.
        posed = {question.name: question.problem for question in self.questions(state)}
        moved = (q.name for q in self.questions(after) if q.problem != posed.get(q.name))
        after = {**after, **dict.fromkeys(moved, "")}
        if after["task"] != state["task"]:
            after = {**after, "hint": ""}
        met = {*state["met"].split(), *(c.name for c in self.checks(after) if c.passed)}
        return {**after, "met": " ".join(sorted(met))}

    def _setup(self, query: str) -> Mapping[str, object]:
        changes = dict(parse_qsl(query, keep_blank_values=True))
        if not changes.keys() <= set(self.shared):
            raise Refused("That is not one of this lab's settings.")
        return changes

    def _follow_link(self, given: State) -> State:
        return self._set(
            self.load({}), {name: given[name] for name in self.shared if name in given}
        )

    def _set(self, state: State, changes: Mapping[str, object]) -> State:
        for name, value in changes.items():
            if name not in state:  # a command is not a setting
                raise Refused("This page has no such field.")
            state = super().apply(state, name, str(value))
            if setting := self.typed.get(name):
                with suppress(Unreadable):  # the text is kept, and the cause shown beside it
                    setting.read(state[name], setting.quantity)
                    state = {**state, f"readable-{name}": state[name]}
        return state

    def questions(self, state: State) -> Sequence[Question]:
        return self.bench(state).questions

    def checks(self, state: State) -> Sequence[Check]:
        """A goal is met in its own task, and not by accident in another."""
        bench = self.bench(state)
        in_hand = bench.assignments[int(state["task"]) - 1]
        return [
            Check(item.name, Verdict.EMPTY)
            if bench.errors or each.blocked or (isinstance(item, Goal) and each is not in_hand)
            else _judge(item, state)
            for each in bench.assignments
            for item in each.items
        ]

    def tasks(self, state: State, checks: Mapping[str, Check]) -> Sequence[Task]:
        met = state["met"].split()

        def done(check: Check) -> bool:
            return check.passed or (check.verdict is Verdict.EMPTY and check.name in met)

        return [
            Task(each.title, all(done(checks[item.name]) for item in each.items))
            for each in self.bench(state).assignments
        ]


def _judge(item: Goal | Question, state: State) -> Check:
    if isinstance(item, Goal):
        return Check(item.name, Verdict.CORRECT if item.met else Verdict.EMPTY, item.feedback)
    return item.judge(state[item.name])

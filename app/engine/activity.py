"""An activity: anything that a student works on, declared as fields, commands and tasks."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any, Generic, TypeVar

from app.engine.beat import BEAT, Beat, beat_fields, first_open_beat
from app.engine.command import LINK, RESET, SETUP, UNDO, Command, read_query
from app.engine.edit import Refused
from app.engine.field import HINT, SOLUTION, Field, Kind, Values, set_fields
from app.engine.question import Check, Question
from app.engine.snapshot import Snapshot, Task
from app.engine.state import State
from app.i18n import ENGLISH, N_, _, language, using

MODELS_KEPT = 512

Model = TypeVar("Model")


class Activity(ABC, Generic[Model]):
    """The base of the board, the guide's pages, the lesson, practice problems and labs.

    One object serves every student, so it holds no work. `Model` is what its settings parse to.
    """

    id: str
    title: str
    instruction = ""
    beats: Sequence[Beat] = ()
    hints: Sequence[str] = ()  # for an activity without beats
    takeaway = ""
    shareable = False
    link_notice: str = N_("The link has replaced what was here. Undo brings it back.")
    fixed_questions: Sequence[Question] = ()
    read_only: Collection[Field] = ()
    # The question of each field that a person must read and mark, by the field's name.
    written_parts: Mapping[str, str] = {}

    # What a subclass declares.

    def own_fields(self) -> Iterable[Field]:
        return [question.field for question in self.fixed_questions]

    def own_commands(self) -> Iterable[Command[Model]]:
        return ()

    def opening_text(self) -> Mapping[Field, str]:
        """The fields that open with something other than their default."""
        return {}

    @abstractmethod
    def parse(self, values: Values) -> Model: ...

    def questions(self, snapshot: Snapshot[Model]) -> Sequence[Question]:
        return self.fixed_questions

    def checks(self, snapshot: Snapshot[Model]) -> Iterable[Check]:
        """The verdicts that the student is shown."""
        return [each.judge(snapshot.state.text[each.name]) for each in self.questions(snapshot)]

    def tasks(self, snapshot: Snapshot[Model]) -> Iterable[Task]:
        """The checklist. Credit is earned when every task is done."""
        return ()

    def hints_for(self, snapshot: Snapshot[Model]) -> Sequence[str]:
        beat = self.beat_in_hand(snapshot)
        return [beat.say(hint, snapshot) for hint in beat.hints] if beat else self.hints

    def hints_id(self, snapshot: Snapshot[Model]) -> str:
        """Tells one set of hints from another in the record, where there are several."""
        beat = self.beat_in_hand(snapshot)
        return beat.id if beat else ""

    def problem_id(self, snapshot: Snapshot[Model]) -> str:
        """The problem that the solution belongs to. The solution closes when this changes."""
        return ""

    def task_helped_by(self, help_id: str) -> str:
        """The task that a `hints_id` or a `problem_id` is for. Empty if it is for all of them."""
        return ""

    def after_edit(
        self, before: Snapshot[Model], after: Snapshot[Model], name: str
    ) -> Snapshot[Model]:
        """Update whatever follows from an edit to the named field or command, such as credit."""
        return after

    # What follows from the declarations.

    @cached_property
    def fields(self) -> Mapping[str, Field]:
        fields = (*self.own_fields(), *beat_fields(self.beats), HINT, SOLUTION)
        names = Counter([*(field.name for field in fields), *self.commands, UNDO])
        if repeated := [name for name, count in names.items() if count > 1]:
            raise ValueError(f"{self.id} has more than one field or command named {repeated[0]!r}.")
        return {field.name: field for field in fields}

    @cached_property
    def commands(self) -> Mapping[str, Command[Model]]:
        standard = [Command(RESET, self._reset, starts_over=True)]
        if self.shareable:
            standard += [
                Command(LINK, self.open_link),
                Command(SETUP, self._set_up, previewed=True),
            ]
        return {command.name: command for command in (*standard, *self.own_commands())}

    @cached_property
    def setting_fields(self) -> Mapping[str, Field]:
        return {name: field for name, field in self.fields.items() if field.kind is Kind.SETTING}

    @cached_property
    def setting_names(self) -> frozenset[str]:
        return frozenset(self.setting_fields)

    @cached_property
    def answer_names(self) -> frozenset[str]:
        return frozenset(name for name, field in self.fields.items() if field.kind is Kind.ANSWER)

    @cached_property
    def typed_answers(self) -> Mapping[str, Field]:
        fields = (self.fields[name] for name in self.answer_names - self.written_parts.keys())
        return {field.name: field for field in fields if field.options is None}

    @cached_property
    def shared_fields(self) -> Sequence[Field]:
        return [field for field in self.fields.values() if field.shared and self.shareable]

    @cached_property
    def link_names(self) -> Sequence[str]:
        """The names that mean something in the query of a share link."""
        return [field.name for field in self.shared_fields]

    @cached_property
    def opening(self) -> State:
        defaults = {field: field.default for field in self.fields.values()}
        with using(ENGLISH):  # it is stored
            return State.opening({**defaults, **self.opening_text()})

    @property
    def description(self) -> str:
        """What the preview of a link to it says."""
        return self.instruction

    @property
    def takes_answers(self) -> bool:
        """False for a page that is only read, such as the guide's summary."""
        return bool(self.answer_names)

    @property
    def page_id(self) -> str:
        """The page that it is listed under. Many practice problems make one page."""
        return self.id

    @cached_property
    def _opening_tasks(self) -> dict[str, Sequence[Task]]:
        return {}

    @property
    def opening_tasks(self) -> Sequence[Task]:
        if (locale := language.get().locale) not in self._opening_tasks:
            self._opening_tasks[locale] = self.snapshot().tasks
        return self._opening_tasks[locale]

    def shown_beat(self, snapshot: Snapshot[Model]) -> Beat:
        beats = self.beats
        if snapshot.state == self.opening:
            return beats[0]
        chosen = next((beat for beat in beats if beat.id == snapshot.state.text[BEAT]), None)
        return chosen or first_open_beat(beats, snapshot) or beats[-1]

    def beat_in_hand(self, snapshot: Snapshot[Model]) -> Beat | None:
        """The beat that a hint should be about, if any is left to do."""
        if self.beats and not (shown := self.shown_beat(snapshot)).is_done(snapshot):
            return shown
        return first_open_beat(self.beats, snapshot)

    def editable_field(self, name: str) -> Field | None:
        field = self.fields.get(name)
        if field is None or field.kind in (Kind.CREDIT, Kind.SEEN) or field in self.read_only:
            return None
        return field

    def can_preview(self, name: str) -> bool:
        """Only settings can be tried out, because an answer or a hint belongs on the record."""
        command = self.commands.get(name)
        return command.previewed if command else name in self.setting_names

    def snapshot(self, state: State | None = None) -> Snapshot[Model]:
        """A snapshot of the state, or of the opening state if none is given."""
        return Snapshot(self, state or self.opening)

    def model(self, state: State) -> Model:
        """Everyone who has the same settings shares it, so it must never be changed."""
        texts = tuple(map(state.text.__getitem__, self.setting_fields))
        last_valid = tuple(map(state.last_valid.get, self.setting_fields))
        model: Model = _model(self, texts, last_valid)
        return model

    def apply(
        self, before: Snapshot[Model], name: str, value: str, *, committed: bool = True
    ) -> Snapshot[Model]:
        """Run the named command, or set the named field. Raises Refused with the reason."""
        if command := self.commands.get(name):
            after = before.with_state(command.run(before, value))
            if command.starts_over:
                return after
        elif field := self.editable_field(name):
            after = before.with_state(set_fields(before.state, {field: value}))
        else:
            raise Refused(_("This page has no such field."))
        return self.after_edit(before, after, name)

    def answered_by(self, name: str) -> Sequence[str]:
        """The names of the checks that an edit to this field or command is an answer to."""
        if command := self.commands.get(name):
            return command.commits
        field = self.fields.get(name)
        return [name] if field and field.kind is Kind.ANSWER else []

    def _reset(self, before: Snapshot[Model], _value: str) -> State:
        seen = [name for name, field in self.fields.items() if field.kind is Kind.SEEN]
        return self.opening.updated(before.state.part(seen))

    def open_link(self, before: Snapshot[Model], query: str) -> State:
        given = read_query(query)
        changes = {field: given[field.name] for field in self.shared_fields if field.name in given}
        return set_fields(self.opening, changes)

    def _set_up(self, before: Snapshot[Model], query: str) -> State:
        given, allowed = read_query(query), {field.name: field for field in self.shared_fields}
        if not given.keys() <= allowed.keys():
            raise Refused(_("That is not one of this page's settings."))
        return set_fields(before.state, {allowed[name]: text for name, text in given.items()})


@lru_cache(maxsize=MODELS_KEPT)
def _model(activity: Activity[Any], texts: Sequence[str], last_valid: Sequence[str | None]) -> Any:
    settings = activity.setting_fields
    numbers = {name: it for name, it in zip(settings, last_valid, strict=True) if it is not None}
    state = State(dict(zip(settings, texts, strict=True)), numbers)
    with using(ENGLISH):  # whoever comes first must leave no trace in it
        return activity.parse(Values(settings.values(), state))


AnyActivity = Activity[Any]

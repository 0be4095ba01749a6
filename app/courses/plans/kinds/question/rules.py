"""An instructor's own question, and the page on which a student answers it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache, partial

from app.courses.plans.kinds.question.number import number_question, read_own_number, stored_number
from app.courses.plans.page import LETTERS, Content, Page
from app.courses.plans.paper import PaperPage, printed
from app.engine.entries import Entries, Reader
from app.engine.field import Field, Kind
from app.engine.idea import Idea
from app.engine.question import (
    Check,
    ChoiceQuestion,
    Option,
    Question,
)
from app.engine.snapshot import Snapshot, Task
from app.i18n import N_, Np_, _
from app.learn.summary import Line, PageWork
from app.learn.teachable import (
    MAX_WRITTEN,
    RoomQuestion,
    TextActivity,
)
from app.parsing.numerals import Unreadable

CHOICE, NUMBER, TEXT = "choice", "number", "text"
KINDS = {CHOICE: N_("A choice"), NUMBER: N_("A number"), TEXT: N_("A short text")}
MAX_PROMPT, MAX_OPTION, MAX_EXPLANATION = 300, 100, 400
OPTION_ENTRIES = {letter: f"option_{letter.lower()}" for letter in LETTERS}
_OTHER_ENTRIES = (
    "kind",
    "prompt",
    "right_option",
    "right_number",
    "tolerance",
    "explanation",
    "idea",
)
ENTRY_NAMES = (*_OTHER_ENTRIES, *OPTION_ENTRIES.values())
ANSWER = "answer"  # the name of the page's one field
WRITTEN = Field(ANSWER, Kind.ANSWER, max_length=MAX_WRITTEN)


@dataclass(frozen=True)
class OwnQuestion(Content):
    key, entry_names, minutes = "question", ENTRY_NAMES, 3
    usual_points, counts_votes = Fraction(2), True

    kind: str
    prompt: str
    options: tuple[str, ...] = ()
    right_option: str = ""  # a letter. With no right answer, the question is a poll.
    right_number: str = ""
    tolerance: str = ""
    explanation: str = ""
    idea: str = ""

    @classmethod
    def read(cls, entries: Entries) -> "OwnQuestion":
        """Raises Invalid. The entries that belong to the other kinds are ignored."""
        reader = Reader(entries)
        question = cls(
            reader.option("kind", KINDS),
            reader.words("prompt", MAX_PROMPT, _("Type a question.")),
            explanation=reader.words("explanation", MAX_EXPLANATION),
            idea=reader.option("idea", ("", *Idea)),
        )
        if question.kind == CHOICE:
            question = _with_options(question, reader)
        elif question.kind == NUMBER:
            question = _with_number(question, reader)
        reader.require_no_errors()
        return question

    @classmethod
    def from_stored(cls, entries: Entries) -> "OwnQuestion":
        options = tuple(entries[name] for name in OPTION_ENTRIES.values() if name in entries)
        others = {name: entries[name] for name in _OTHER_ENTRIES if name in entries}
        return cls(options=options, **others)

    @property
    def entries(self) -> Entries:
        options = dict(zip(OPTION_ENTRIES.values(), self.options, strict=False))
        others = {name: text for name in _OTHER_ENTRIES if (text := getattr(self, name))}
        return others | options

    @property
    def page_title(self) -> str:
        return self.prompt

    @property
    def has_right_answer(self) -> bool:
        return bool(self.right_option or self.right_number)

    @property
    def tested_idea(self) -> str:
        return self.idea if self.has_right_answer else ""

    def choices(self, page: Page) -> Mapping[str, str]:
        return dict(zip(page.choice_ids, self.options, strict=False))

    def marking(self, page: Page) -> object:
        texts = (self.right_number, self.tolerance)
        numbers = [text and stored_number(text, self.prompt) for text in texts]
        right = self.with_right_id(page.choice_ids).right_option
        return self.kind, len(self.options), right, numbers

    def activity(self, page: Page, learner: str) -> "QuestionPage":
        return _question_page(page.id, self, page.choice_ids)

    def paper(self, page: Page, is_key: bool) -> PaperPage:
        """It has no title, which would only repeat the question."""
        return printed(page.activity(), page.name, "", is_key)

    def text_cells(self, page: Page, state: Mapping[str, str]) -> Mapping[str, str]:
        # Adding keeps the name in English.
        return {page.name + ": answer": self.activity(page, "").wording(state)}

    def with_right_id(self, choice_ids: str) -> "OwnQuestion":
        """The right choice is then named by its id, and not by the letter of its place."""
        ids = dict(zip(LETTERS, choice_ids, strict=False))
        return replace(self, right_option=ids.get(self.right_option, ""))


def _with_options(question: OwnQuestion, reader: Reader) -> OwnQuestion:
    """Empty options are left out, and the later ones move up."""
    typed = {letter: reader.words(OPTION_ENTRIES[letter], MAX_OPTION) for letter in LETTERS}
    filled = {letter: text for letter, text in typed.items() if text}
    right = reader.option("right_option", ("", *LETTERS))
    for place, (letter, text) in enumerate(filled.items()):
        if text in list(filled.values())[:place]:
            reader.errors[OPTION_ENTRIES[letter]] = _("This is the same as an earlier choice.")
    if len(filled) < 2 and reader.errors.keys().isdisjoint(OPTION_ENTRIES.values()):
        reader.errors["options"] = _("Type at least two choices.")
    if right and right not in filled and OPTION_ENTRIES.get(right) not in reader.errors:
        reader.errors.setdefault(
            "right_option", _("Choice %(letter)s is marked right, but is empty.", letter=right)
        )
    letters = dict(zip(filled, LETTERS, strict=False))
    return replace(question, options=tuple(filled.values()), right_option=letters.get(right, ""))


def _with_number(question: OwnQuestion, reader: Reader) -> OwnQuestion:
    read_number = partial(read_own_number, prompt=question.prompt)
    right = reader.number("right_number", read_number, optional=True)

    def read_tolerance(text: str) -> None:
        if read_number(text) < 0:
            raise Unreadable(N_("This cannot be negative."))
        if not right:
            raise Unreadable(N_("This needs a right answer to go with it."))
        if ("%" in right) != ("%" in text):
            raise Unreadable(N_("Write both numbers as percents, or neither of them."))

    tolerance = reader.number("tolerance", read_tolerance, optional=True)
    return replace(question, right_number=right, tolerance=tolerance)


def _question(own: OwnQuestion, choice_ids: str) -> Question | None:
    """None for a short text, which no machine judges."""
    is_poll = not own.has_right_answer
    if own.kind == CHOICE:
        options = [Option(*pair) for pair in zip(choice_ids, own.options, strict=False)]
        right = own.with_right_id(choice_ids).right_option
        return ChoiceQuestion(
            ANSWER, own.prompt, right, options, why=own.explanation, prediction=is_poll
        )
    if own.kind == TEXT:
        return None
    return number_question(ANSWER, own.prompt, own.right_number, own.tolerance, own.explanation)


class QuestionPage(TextActivity):
    def __init__(self, id: str, own: OwnQuestion, choice_ids: str = LETTERS) -> None:
        self.id, self.title, self.own = id, own.prompt, own
        question = _question(own, choice_ids)
        self.question = question and replace(question, idea=own.tested_idea)
        self.fixed_questions = (self.question,) if self.question else ()
        self.written_parts = {} if self.question else {ANSWER: Np_("noun", "Answer")}

    def own_fields(self) -> Iterable[Field]:
        return super().own_fields() if self.question else (WRITTEN,)

    def checks(self, snapshot: Snapshot[None]) -> Iterable[Check]:
        if self.own.has_right_answer:
            return super().checks(snapshot)
        return [each.vote(snapshot.state.text[ANSWER]) for each in self.fixed_questions]

    def tasks(self, snapshot: Snapshot[None]) -> Iterable[Task]:
        check = snapshot.checks.get(ANSWER)
        done = check.passed or check.is_vote if check else bool(snapshot.state[WRITTEN].strip())
        return [Task(ANSWER, N_("Answer the question"), done)]

    def wording(self, state: Mapping[str, str]) -> str:
        """The student's answer, as they saw it."""
        text = state.get(ANSWER, "")
        return self.question.text_of(text) if self.question else text

    def questions_for_the_room(self) -> Iterable[RoomQuestion]:
        yield RoomQuestion(
            ANSWER,
            self.own.prompt,
            self.question,
            has_answer=self.own.has_right_answer,
            explanation=self.own.explanation,
            opens_its_page=self.question is not None,
        )

    def summary(self, work: PageWork) -> Iterable[Line]:
        if self.own.has_right_answer:
            return [line._replace(label=_("Your answer")) for line in super().summary(work)]
        return [Line(_("Your answer"), self.wording(work.state.text) or _("No answer yet"))]


_question_page = lru_cache(maxsize=256)(QuestionPage)

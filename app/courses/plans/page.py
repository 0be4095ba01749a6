"""A page of a plan, and what every kind of page must say about itself."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction
from typing import ClassVar, Protocol, Self

from app.courses.plans.notes import NOTES, Note
from app.courses.plans.paper import PaperPage, printed
from app.engine.entries import Entries
from app.engine.snapshot import Task
from app.i18n import N_
from app.learn.teachable import AnyTeachable

LETTERS = "ABCDEF"
_OWN_NAMES = {
    "questions": N_("Question %(number)s"),
    "scenarios": N_("Scenario %(number)s"),
    "problems": N_("Problem %(number)s"),
}


class EarnedBy(Enum):
    TASKS = auto()
    MASTERY = auto()
    MARK = auto()


class PageKind(ABC):
    """What a page holds. Nothing outside `kinds/` asks which kind it is."""

    usual_points: ClassVar = Fraction(10)
    counts_votes: ClassVar = False  # whether a vote on its question does the page
    can_be_added: ClassVar = True  # to any plan
    guesses_cost: ClassVar = False  # whether a wrong answer costs as much as the solution does

    @abstractmethod
    def name(self, id: str) -> str:
        """It is short. It heads the columns of an export, so its English never changes."""

    @property
    @abstractmethod
    def page_title(self) -> str: ...

    @property
    @abstractmethod
    def minutes(self) -> int:
        """An estimate."""

    @abstractmethod
    def activity(self, page: "Page", learner: str) -> AnyTeachable:
        """The page as the learner gets it. With no learner, it is the one for the whole room."""

    def sample(self, page: "Page") -> AnyTeachable:
        """An activity with the page's tasks and fields, whose numbers cost nothing to choose."""
        return self.activity(page, "")

    @property
    def content(self) -> "Content | None":
        """Only an instructor's own page has any."""
        return None

    @property
    def differs_by_student(self) -> bool:
        return False

    @property
    def tested_idea(self) -> str:
        """The idea that an instructor has chosen for the page's question, if any."""
        return ""

    def note(self, page: "Page") -> Note | None:
        return NOTES.get(page.id)

    @property
    def homework_title(self) -> str:
        return self.page_title

    def earned_by(self, page: "Page") -> EarnedBy:
        return EarnedBy.MARK if page.written_parts else EarnedBy.TASKS

    def choices(self, page: "Page") -> Mapping[str, str]:
        """The words of its choices, by id, if an instructor has written any."""
        return {}

    def marking(self, page: "Page") -> object:
        """All that an instructor can change and that decides which answers are right."""
        return None

    def paper(self, page: "Page", is_key: bool) -> PaperPage | None:
        """None for a page that is on screen only."""
        if self.differs_by_student:
            return None
        return printed(page.activity(), page.name, page.title, is_key)

    def kept_in_merge(self, own: Mapping[str, str], other: Mapping[str, str]) -> Mapping[str, str]:
        """The texts that a merged student's page takes over, where its numbers differ."""
        return {}

    def text_cells(self, page: "Page", state: Mapping[str, str]) -> Mapping[str, str]:
        """By their headings, the cells of an export that hold what a student wrote or chose."""
        return {}


class Content(PageKind):
    """What an instructor writes. The names of its entries are stored, and are in plan files."""

    key: ClassVar[str]  # it names the kind in a plan file
    entry_names: ClassVar[Sequence[str]]

    @classmethod
    @abstractmethod
    def read(cls, entries: Entries) -> Self:
        """Raises Invalid."""

    @classmethod
    @abstractmethod
    def from_stored(cls, entries: Entries) -> Self: ...

    @property
    @abstractmethod
    def entries(self) -> Entries: ...

    @property
    def content(self) -> "Content":
        return self

    @property
    def folder(self) -> str:
        """What the id of a new page begins with, as in `scenarios/1`."""
        return f"{self.key}s"

    def name(self, id: str) -> str:
        folder, _slash, number = id.partition("/")
        return N_(_OWN_NAMES[folder], number=number)


class ContentReader(Protocol):
    @property
    def entry_names(self) -> Sequence[str]: ...

    def read(self, entries: Entries) -> Content: ...
    def from_stored(self, entries: Entries) -> Content: ...


@dataclass(frozen=True)
class Page:
    id: str
    kind: PageKind
    dropped: bool = False  # a dropped page is closed, and keeps its work
    form_id: str = ""  # of the form that added it, so that a double click adds only one
    # Of a question's choices, in order. A choice keeps its id when it is moved or reworded.
    choice_ids: str = LETTERS

    @property
    def name(self) -> str:
        return self.kind.name(self.id)

    @property
    def title(self) -> str:
        return self.kind.page_title

    @property
    def content(self) -> Content | None:
        return self.kind.content

    @property
    def choices(self) -> Mapping[str, str]:
        return self.kind.choices(self)

    @property
    def sample(self) -> AnyTeachable:
        return self.kind.sample(self)

    @property
    def tasks(self) -> Sequence[Task]:
        return self.sample.opening_tasks

    @property
    def written_parts(self) -> Mapping[str, str]:
        return self.sample.written_parts

    @property
    def earned_by(self) -> EarnedBy:
        return self.kind.earned_by(self)

    def activity(self, learner: str = "") -> AnyTeachable:
        return self.kind.activity(self, learner)

    def is_rewording_of(self, earlier: "Page") -> bool:
        """Whether every stored answer keeps its meaning and its verdict."""
        is_same = (self.kind, self.choice_ids) == (earlier.kind, earlier.choice_ids)
        return is_same or self.kind.marking(self) == earlier.kind.marking(earlier)

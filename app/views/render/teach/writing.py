"""What a class has written on one page, and its marks."""

from collections.abc import Mapping, Sequence
from typing import ClassVar, NamedTuple

from app.classes.classroom import Classroom, Member
from app.classes.writing import MARKS, written_parts


class Written(NamedTuple):
    student: Member
    parts: dict[str, str]  # by title
    mark: str


class WritingView:
    template: ClassVar[str] = "teach/_writing.html"
    marks = MARKS

    def __init__(
        self,
        classroom: Classroom,
        pages: Sequence[str],
        page: str,  # empty if the plan asks for no writing
        students: Sequence[Member],
        texts: Mapping[str, Mapping[str, str]],
        marks: Mapping[tuple[str, str], str],
    ) -> None:
        self.pages = [classroom.plan.page(id) for id in pages]
        self.page = classroom.plan.by_id.get(page)
        self.size = len(students)
        parts = written_parts(classroom.activity(page)) if page else {}
        self.written = [
            Written(
                student,
                {title: text.get(name, "") for name, title in parts.items()},
                marks.get((student.id, page), ""),
            )
            for student in students
            if (text := texts.get(student.id)) and any(text.get(name) for name in parts)
        ]

    @property
    def marked(self) -> int:
        return sum(bool(each.mark) for each in self.written)

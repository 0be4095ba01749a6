"""What a class has written on one page, and its marks."""

from collections.abc import Mapping, Sequence
from typing import ClassVar, NamedTuple

from app.classes.classroom import Classroom, Member
from app.classes.writing import MARKS, NO_MARK, Mark, text_id, written_parts
from app.workshop.guide.conclusion import CONCLUSION_PARTS, Conclusion


class Written(NamedTuple):
    student: Member
    parts: dict[str, str]  # by question
    mark: Mark

    @property
    def text_id(self) -> str:
        return text_id(self.parts.values())

    @property
    def has_changed(self) -> bool:
        return bool(self.mark.value) and self.mark.text_id != self.text_id

    def control(self, mark: str) -> str:
        """Pressing a mark again takes it away, or confirms it if the text has changed."""
        is_given = mark == self.mark.value and not self.has_changed
        return f"{self.student.number} {'' if is_given else mark} {self.text_id}"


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
        marks: Mapping[tuple[str, str], Mark],
    ) -> None:
        self.pages = [classroom.plan.page(id) for id in pages]
        self.page = classroom.plan.by_id.get(page)
        self.size = len(students)
        parts = written_parts(classroom.activity(page)) if page else {}
        is_conclusion = page == Conclusion.id
        self.examples = {it.question: it.example for it in CONCLUSION_PARTS if is_conclusion}
        self.written = [
            Written(
                student,
                {question: text.get(name, "") for name, question in parts.items()},
                marks.get((student.id, page), NO_MARK),
            )
            for student in students
            if (text := texts.get(student.id)) and any(text.get(name) for name in parts)
        ]

    @property
    def marked(self) -> int:
        return sum(bool(each.mark.value) for each in self.written)

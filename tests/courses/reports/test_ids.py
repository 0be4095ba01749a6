"""The columns that scripts read, which stay the same when words change."""

from tests.authored import CHOICE
from tests.walkthrough import GUIDE


def cells(row, *headings):
    return tuple(row[each] for each in headings)


def test_tasks_questions_and_mistakes_are_exported_by_their_ids(teacher):
    teacher.admit("Zoë").edit("/class/guide/1", "t=3/8", *GUIDE["guide/1"])
    assert teacher.export("students")[0]["Step 1: task ids"] == "close-gap answer forecast"
    first = teacher.export("attempts")[0]
    assert cells(first, "Page id", "Question id", "Choice id") == ("guide/1", "t", "")
    assert first["Mistake ids"] == "r-for-t"


def test_a_choice_is_exported_by_its_id(teacher):
    teacher.do("/questions/new", **CHOICE)
    student = teacher.admit("Zoë")
    student.edit("/class/questions/1", "answer=C", "check")
    teacher.set("vote=first questions/1 answer")
    student.vote("A")
    ids = ("Page id", "Question id", "Choice id")
    assert cells(teacher.export("attempts")[0], *ids) == ("questions/1", "answer", "C")
    assert cells(teacher.export("votes")[0], *ids) == ("questions/1", "answer", "A")

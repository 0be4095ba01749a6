import pytest

from tests.support import Teacher


@pytest.mark.parametrize(("start", "weeks"), [("health-sciences", 3), ("machine-learning", 2)])
@pytest.mark.own_language  # a ready page is copied in its author's language
def test_a_ready_course_has_a_lecture_and_homework_for_each_week(app, start, weeks):
    teacher = Teacher(app, start=start)
    titles = list(teacher.schedule())
    assert (titles[0], titles[-1], len(titles)) == ("Check before", "Check after", 2 + 2 * weeks)
    for tab in map(teacher.at, titles[1:-1]):
        assert tab.look("/key").status == 200
        assert tab.do("/preview").status == 200
        for page in tab.plan():
            assert tab.open(tab.page(page)).select("#sheet"), page
        # Loading it applies the editor's checks, such as that a range gives enough versions.
        saved = teacher.client.get(f"{tab.root}/plan.json").data
        assert tab.load_plan(saved).status == 200

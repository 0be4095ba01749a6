def test_each_lesson_example_opens_on_the_board(student):
    links = [a["href"] for a in student.open("/lesson").select('article a[href^="/?"]')]
    boards = {tuple(student.open(link).value(name) for name in "abr") for link in links}
    assert len(boards) == 8
    assert ("3/4", "1/4", "13/32") in boards


def test_the_lessons_checks_name_mistakes_and_can_all_be_passed(student):
    assert "the source forecast" in student.edit("/lesson", "forecast=0.6").words("#note-forecast")
    page = student.edit(
        "/lesson",
        *("branches=5/8", "which=posterior", "inverse=3/8", "forecast=9/19", "reach=incompatible"),
        *("silence=undefined", "weak=1/2", "interval=no", "invariance=no"),
    )
    assert page.audit == "pass"

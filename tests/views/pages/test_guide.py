from tests.walkthrough import GUIDE


def test_the_guide_leaves_the_free_board_alone(student):
    student.edit("/guide/1", *GUIDE["guide/1"])
    assert student.open("/").value("t") == student.open("/guide/2").value("t") == ""


def test_step_4_shows_the_residual_only_afterwards(student):
    assert "−1/8" not in student.edit("/guide/4", "r=3/8").words("#sheet")
    assert "residual is −1/8" in student.edit("/guide/4", "class=incompatible").words("#gap")


def test_the_summary_holds_the_students_own_work(student):
    student.edit("/guide/1", *GUIDE["guide/1"])
    student.edit("/guide/conclusion", "mixture=One in <four>.")
    summary = student.open("/guide/summary").words(".summary")
    assert "A first mixture done" in summary
    assert "One in <four>." in summary
    assert "coincidence" not in summary

from app.learn.labs import LABS
from tests.walkthrough import play


def test_the_student_says_which_way_round():
    def read(rows):
        edits = ("matrix=40 5\n10 45", "reports=1 2", f"rows={rows}")
        return play(LABS["labs/states"], *edits).model.experiment.paste

    assert "Which way round" in read("").errors["rows"]
    assert read("states").counts.by_state == ((40, 5), (10, 45))
    assert read("reports").counts.by_state == ((40, 10), (5, 45))


def test_a_states_name_cannot_reverse_the_text_around_it():
    lab, paste = LABS["labs/states"], "matrix=\tc\u202eat\tdog\nc\u202eat\t40\t5\ndog\t10\t45"
    assert play(lab, paste, "rows=states").model.experiment.paste.table.names == ("cat", "dog")
    assert play(lab, "names=c\u202eat\nd\x00og").model.experiment.grid.names[:2] == ["cat", "dog"]


def test_states_with_no_names_get_the_letters_that_stored_work_has():
    edits = ("matrix=40 5\n10 45", "rows=states", "reports=1 2")
    assert play(LABS["labs/states"], *edits).model.experiment.paste.names == ["A", "B"]

import pytest

from app.engine.mistake import Mistake, mistake_name
from app.engine.problem_id import ProblemKind, describe_problem
from app.learn.board.mistakes import R_FOR_T


def test_a_problem_id_holds_the_values_and_none_of_the_wording():
    kind = ProblemKind("test-coin", "a coin with c = {c}, tossed {n} times")
    assert kind.id(n=3, c="1/2") == "test-coin:c=1/2;n=3"
    assert describe_problem("test-coin:c=1/2;n=3") == "a coin with c = 1/2, tossed 3 times"


@pytest.mark.parametrize("value", ["", "a=b;c", "1 + 50%", "η: {x}"])
def test_any_value_comes_back_from_a_problem_id(value):
    assert describe_problem(ProblemKind("test-any", "<{value}>").id(value=value)) == f"<{value}>"


def test_an_id_cannot_be_given_to_something_else():
    with pytest.raises(ValueError, match="r-for-t"):
        Mistake(R_FOR_T.id, "another mistake", "", "")
    with pytest.raises(ValueError, match="test-twice"):
        [ProblemKind("test-twice", wording) for wording in ("one", "another")]


def test_an_id_that_is_no_longer_declared_is_shown_as_it_is():
    assert (mistake_name("retired"), describe_problem("retired:a=1")) == ("retired", "retired:a=1")

"""Where two readings are possible the user is asked, and each answer gives its own reading."""

from functools import partial

import pytest

from app.estimate.reading.questions import Questions, Unanswered
from app.parsing.numerals import Unreadable
from tests.estimate.reading.pasted.pasting import answering, read

ARRAY = "[[40  5]\n [10 45]]"
MEDICAL = "\tPositive\tNegative\nPositive\t45\t10\nNegative\t5\t40"
MARKED = "no\t40 (TN)\t10 (FN)\nyes\t5 (FP)\t45 (TP)"
CARET = "          Reference\nPrediction no yes\n       no  40   5\n       yes 10  45"


@pytest.mark.parametrize(
    ("matrix", "reports", "choice", "deployment"),
    [
        (MEDICAL, "0    300\n1    700", "“0” is “Negative”", (700, 300)),
        (MEDICAL, "0    300\n1    700", "“0” is “Positive”", (300, 700)),
        (ARRAY, "spam 700\nham 300", "scikit-learn", (300, 700)),
        (ARRAY, "spam 700\nham 300", "spam, ham", (700, 300)),
        (ARRAY, "1,700\n2,300", "has 1700", (1700, 2300)),
        (ARRAY, "1,700\n2,300", "has 700", (700, 300)),
        (ARRAY, "Counter({1: 700})", "“Class 1” has 0", (0, 700)),
        (MEDICAL, "700 300\nNegative Positive", "“Negative”, then", (300, 700)),
        (MEDICAL, "N P\n700 300", "“N” is “Negative”", (300, 700)),
        ("45 (TP) 10 (FN)\n5 (FP) 40 (TN)", "0 700\n1 300", "“1” is “Positive”", (300, 700)),
        ("TN=40 FP=5\nFN=10 TP=45", "ill 700\nwell 300", "“well”, then", (300, 700)),
        ("TN=40, FP=5, FN=10, TP=45", "300 700", "“Negative”, then", (700, 300)),
        (ARRAY + "\nlabels: spam, ham", "ham 300\nspam 700", "“spam”, then", (700, 300)),
        (ARRAY, "0 30.0\n1 70.0\nName: proportion, dtype: float64", "are counts", (30, 70)),
        ("Classes: spam, ham\n" + ARRAY, "ham 300\nspam 700", "“spam”, then", (700, 300)),
    ],
)
def test_the_new_predictions_are_placed_as_the_user_says(matrix, reports, choice, deployment):
    found = answering(partial(read, matrix, reports, "states"), choice)
    assert found.deployment == deployment


@pytest.mark.parametrize(
    ("matrix", "rows", "choice", "counts"),
    [
        (CARET, "states", "a prediction", ((40, 10), (5, 45))),
        (CARET, "states", "a true class", ((40, 5), (10, 45))),
        ("    1   0\n0  40   5\n1  10  45", "states", "only count", ((40, 5), (10, 45))),
        ("    1   0\n0  40   5\n1  10  45", "states", "are classes", ((5, 40), (45, 10))),
        ("\ta_true\tb_true\na_pred\t40\t10\nb_pred\t5\t45", "states", "pred", ((40, 5), (10, 45))),
        (ARRAY, None, "a prediction", ((40, 10), (5, 45))),
        (f"Actual\tno\tyes\n{MARKED}", "states", "prediction", ((40, 5), (10, 45))),
        (",yes,no\nsick,40,5\nwell,10,45", "states", "“yes” is “well”", ((5, 40), (45, 10))),
        (f"Train:\n[[9 1]\n [2 8]]\nTest:\n{ARRAY}", "states", "40, 5", ((40, 5), (10, 45))),
        ("col_0   0\nrow_0\n0      45\n1      55", "states", "2 by 1", ((45, 0), (55, 0))),
    ],
)
def test_the_matrix_is_read_as_the_user_says(matrix, rows, choice, counts):
    assert answering(partial(read, matrix, "3 7", rows), choice).counts == counts


def test_headings_on_both_axes_say_which_way_round_but_one_heading_does_not():
    assert read(CARET, "3 7", None).counts == ((40, 10), (5, 45))
    with pytest.raises(Unanswered, match="Which way round"):
        read("Predicted  0  1\n0         40  5\n1         10 45", "3 7", None)


def test_an_answer_is_not_used_for_other_names():
    with pytest.raises(Unanswered):
        read(MEDICAL, "0 300\n1 700", questions=(first := Questions()))
    answers = {first.asked[-1].id: "0"}
    assert read(MEDICAL, "0 30\n1 70", questions=Questions(answers)).deployment
    with pytest.raises(Unanswered):
        read(MEDICAL, "1 300\n2 700", questions=Questions(answers))


def test_a_name_that_both_lists_have_is_never_offered_for_another_class():
    matrix = "\tcat\tdog\tfox\ncat\t9\t1\t1\ndog\t1\t9\t1\nfox\t1\t1\t9"
    with pytest.raises(Unanswered):
        read(matrix, "Hund 5\nFuchs 6\nCat 7", questions=(questions := Questions()))
    options = questions.asked[-1].options[:-1]
    assert len(options) == 2
    assert all("“Cat” is “cat”" in option for option in options)


def test_percentages_are_refused_once_the_user_says_so():
    with pytest.raises(Unreadable, match="need counts"):
        answering(partial(read, "Confusion matrix (%)\n89 11\n18 82", "3 7", "states"), "percent")

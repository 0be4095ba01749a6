"""The order of the classes in a matrix that does not name them."""

from collections import Counter
from functools import partial

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import confusion_matrix
from sklearn.utils.multiclass import unique_labels

from app.estimate.reading.class_names import library_order
from app.estimate.reading.questions import Questions, Unanswered
from app.parsing.numerals import Unreadable
from tests.estimate.reading.pasted.pasting import answering, read

TEXTS = st.text("abzABZ019_-éÉßж猫😀", min_size=1).filter(lambda it: it.strip("019_-"))
NUMBERS = st.integers(-200, 200)


@settings(deadline=None)
@given(st.sets(TEXTS, min_size=2) | st.sets(NUMBERS, min_size=2))
def test_the_sorted_order_is_scikit_learns(classes):
    expected = list(map(str, unique_labels(list(classes))))
    assert library_order(list(map(str, classes))) == expected


def pasted(classes):
    """As scikit-learn and Counter print them. Each class has counts of its own."""
    true = [name for n, name in enumerate(classes) for _ in range(100 + n)]
    matrix = confusion_matrix(true, true)
    new = Counter({name: 200 + n for n, name in enumerate(classes)})
    return partial(read, str(matrix.tolist()), repr(new), "states")


def is_matched(found):
    return (np.diag(found.counts) + 100).tolist() == list(found.deployment)


@pytest.mark.parametrize(
    ("classes", "choice"),
    [
        (["DDoS", "benign"], "by default"),
        (["benign", "DDoS", "PortScan", "bot"], "by default"),
        (["zèbre", "éléphant", "Zebu", "_other", "yak"], "by default"),
        ([f"c{n}" for n in range(12)], "by default"),
        ([f"LABEL_{n}" for n in range(11)], "by default"),
        (["Class 2", "class 1"], "by default"),
        ([100, 20, 3, -5], "by default"),
        (["100", "20", "3", "4"], "are texts"),
        ([str(n) for n in range(12)], "are texts"),
    ],
)
def test_scikit_learns_order_is_offered_and_no_other_is_assumed(classes, choice):
    assert is_matched(answering(pasted(classes), choice))


def test_numbered_classes_need_no_question():
    assert is_matched(pasted(list(range(12)))(Questions()))


def test_numbers_are_offered_the_order_of_a_label_encoder():
    names = ["benign", "bot", "DDoS", "PortScan"]
    matrix = "\n".join(["\t" + "\t".join(names), *(f"{name}\t9\t9\t9\t9" for name in names)])
    reading = partial(read, matrix, "0 10\n1 11\n2 12\n3 13", "states")
    assert answering(reading, "“0” is “DDoS”").deployment == (12, 13, 10, 11)


def test_any_order_can_be_given_class_by_class():
    reading = partial(read, str(np.eye(4, dtype=int)), "b 11\na 12\nd 13\nc 14", "states")
    found = answering(reading, "Another", "Row 3", "Row 4", "Row 1", "Row 2")
    assert (found.names, found.deployment) == (tuple("dcba"), (13, 14, 11, 12))
    with pytest.raises(Unanswered, match="Which is “c”"):
        answering(reading, "Another", "Row 3", "Row 4", "Row 1")
    with pytest.raises(Unreadable, match="“Row 1 of the matrix” is chosen more than once"):
        answering(reading, "Another", "Row 3", "Row 4", "Row 1", "Row 1")

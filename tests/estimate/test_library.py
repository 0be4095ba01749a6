"""`import baserate`."""

import subprocess
import sys
from decimal import Decimal
from fractions import Fraction as F

import baserate
import numpy as np
import pandas as pd
import pytest

from tests.scored import LABELLED, NAMES, TRUTH, UNLABELLED, camera, study

CLASSES = NAMES[TRUTH]


def frame(values, order=(0, 1, 2), names=None):
    names = [f"p_{name}" for name in NAMES] if names is None else names
    return pd.DataFrame(values, columns=names).iloc[:, list(order)]


@pytest.fixture(scope="module")
def result():
    return baserate.estimate(CLASSES, LABELLED, UNLABELLED)


def test_the_result_has_plain_numbers_by_class_in_scikit_learns_order(result):
    assert (
        list(result.shares)
        == list(result.share_intervals)
        == list(result.share_weights)
        == list(NAMES)
    )
    assert {type(it) for it in (*result.shares, *result.shares.values())} == {str, float}
    for name, true in zip(NAMES, (0.6, 0.3, 0.1), strict=True):
        assert result.share_intervals[name][0] < true < result.share_intervals[name][1]
        assert result.share_weights[name] == pytest.approx(
            result.shares[name] / np.mean(name == CLASSES)
        )
    assert result.probabilities.shape == UNLABELLED.shape


@pytest.mark.parametrize(
    "arguments",
    [
        (CLASSES.tolist(), LABELLED.tolist(), UNLABELLED.tolist()),
        (pd.Series(CLASSES, index=range(300, 0, -1)), pd.DataFrame(LABELLED), frame(UNLABELLED)),
        (pd.Categorical(CLASSES, NAMES[::-1]), LABELLED.astype("float32"), UNLABELLED),
        (pd.DataFrame({"y": CLASSES}), frame(LABELLED, (2, 0, 1)), frame(UNLABELLED, (1, 2, 0))),
        (CLASSES, frame(LABELLED, names=list("xyz")), frame(UNLABELLED, (2, 0, 1), list("xyz"))),
        (CLASSES, frame(LABELLED).convert_dtypes(), np.asfortranarray(UNLABELLED)),
    ],
)
def test_lists_numpy_and_pandas_give_the_same(result, arguments):
    assert baserate.estimate(*arguments).shares == pytest.approx(result.shares, abs=1e-4)


def test_the_arguments_are_not_changed():
    rounded = np.asfortranarray(UNLABELLED.round(2))
    baserate.estimate(CLASSES, LABELLED, rounded)
    assert (rounded == UNLABELLED.round(2)).all()


@pytest.mark.parametrize("classes", [(0, 1), (False, True), (2.0, 10.0), ("Z", "a"), (0.5, 1.5)])
def test_labels_get_the_exact_solution(classes):
    truth, labelled, new = (
        np.repeat(classes * (len(counts) // 2), counts)
        for counts in ((100, 100), (80, 20, 5, 95), (300, 700))
    )
    result = baserate.estimate(truth, labelled, new)
    assert list(result.shares.items()) == list(zip(classes, (1 / 3, 2 / 3), strict=True))
    assert (result.probabilities, result.fit_p) == (None, 1)


def test_one_probability_is_the_second_classes():
    truth, labelled, new = camera()
    both = [np.column_stack([1 - it, it]) for it in (labelled, new)]
    assert baserate.estimate(truth, labelled, new).shares == baserate.estimate(truth, *both).shares


@pytest.mark.parametrize(
    "single",
    [
        lambda it, new: (it["spam"].to_numpy(), new["spam"].tolist()),
        lambda it, new: (it["ham"].to_numpy(), new["ham"].tolist()),
        lambda it, new: (it[["spam"]], new[["ham"]]),
        lambda it, new: (it["ham"], new["spam"].rename("p_spam")),
        lambda it, new: (it["ham"].rename("spam"), new["ham"].rename("p_spam")),  # a < b
        lambda it, new: (it, new["ham"]),
        lambda it, new: (it["ham"], new),
    ],
)
def test_the_probability_of_either_class_is_enough(single):
    truth, *scores = camera()
    truth = np.where(np.asarray(truth) == max(truth), "spam", "ham")
    both = [pd.DataFrame({"ham": 1 - it, "spam": it}) for it in scores]
    expected = baserate.estimate(truth, *both).shares
    assert baserate.estimate(truth, *single(*both)).shares == pytest.approx(expected, abs=1e-4)


def test_it_takes_more_classes_than_the_grid_has_room_for():
    result = baserate.estimate(
        *study(mixture=np.full(26, 1 / 26), labelled=1000, new=2000, apart=3)
    )
    assert list(result.shares.values()) == pytest.approx([1 / 26] * 26, abs=0.025)
    assert "from hard labels" in repr(result)


def test_it_shows_as_a_table_in_which_names_stay_text():
    result = baserate.estimate(
        ["<b>", "x"] * 20, ["<b>", "x"] * 20, ["<b>", "x", "x", "x"], level=0.9
    )
    assert "<th>&lt;b&gt;</th><td><b>25.0%</b>" in result._repr_html_()
    assert repr(result).splitlines()[0].split()[:5] == [
        "class",
        "corrected",
        "share",
        "90%",
        "interval",
    ]


def test_classes_that_were_numbers_for_the_classifier_are_not_sorted_as_texts_in_silence():
    truth, labelled, new = study(mixture=np.full(12, 1 / 12), labelled=600, new=100, apart=3)
    with pytest.raises(ValueError, match=r"for “0”, “1”, “2”.* taken to be for “0”, “1”, “10”"):
        baserate.estimate(truth.astype(str), labelled, new)


def test_scores_that_are_worse_than_a_guess_get_a_warning():
    truth, *scores = camera()
    result = baserate.estimate(truth, *(np.column_stack([it, 1 - it]) for it in scores))
    assert any("less often than a guess" in it for it in result.warnings)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((CLASSES[1:], LABELLED, UNLABELLED), "truth has 299 cases, but labelled has 300"),
        ((CLASSES, np.log(LABELLED), np.log(UNLABELLED)), "softmax"),
        ((CLASSES, LABELLED / 2, UNLABELLED), "Row 0 of labelled, counting from 0, adds up to 0.5"),
        ((CLASSES, LABELLED, UNLABELLED[:, :2]), "in new is 2, but truth has 3"),
        ((CLASSES, LABELLED[:, 0], UNLABELLED[:, 0]), "in labelled is 1"),
        ((CLASSES, LABELLED, CLASSES), "labelled holds probabilities, but new holds classes"),
        ((CLASSES, CLASSES, TRUTH), "new predicts 0, 1, 2"),
        (
            (CLASSES, LABELLED, [[0.2, np.nan, 0.1]]),
            "Row 0 of new, counting from 0, has a missing value",
        ),
        ((["a", float("nan"), "b"],) * 3, "truth has missing values"),
        (([0, np.nan, 1],) * 3, "truth has missing values"),
        ((pd.Series(["a", None, "b"], dtype="string"),) * 3, "truth has missing values"),
        ((CLASSES, frame(LABELLED, (1, 2, 0)), UNLABELLED), "order of the other's columns"),
        ((CLASSES, LABELLED[:, [1, 2, 0]], UNLABELLED), "for “dog”, “fox” and “cat”"),
        ((pd.Series(CLASSES)[::-1], frame(LABELLED), UNLABELLED), "same index"),
        (([0, 1, 2], [0, 1, 2], pd.Series([0, 0, 1]).value_counts()), "value_counts"),
        (([0, 1], [0.2, 0.9], pd.DataFrame([0.3, 0.4])), "its class or only its place"),
        ((CLASSES, LABELLED, []), "not empty"),
        ((CLASSES, LABELLED, [[1, 0, 0], [1, 0]]), "not all equally long"),
        ((LABELLED, CLASSES, UNLABELLED), "one class for each case"),
        ((["a"] * 3,) * 3, "it has 1"),
    ],
)
def test_bad_input_gets_its_cause(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        baserate.estimate(*arguments)


@pytest.mark.parametrize(
    ("given", "kind", "t", "posterior"),
    [
        ((F(3, 4), "1/4", "37.5%"), "unique", F(1, 4), F(1, 2)),
        ((0.95, np.float64(0.05), Decimal("0.059")), "unique", F(1, 100), F(19, 118)),
        ((2 / 3, 1 / 3, 0.5), "unique", F(1, 2), F(2, 3)),
        ((0.5, 0.5, 0.5), *["not identified"] * 3),
        ((0.75, 0.25, 0), *["incompatible"] * 3),
    ],
)
def test_solve_is_exact(given, kind, t, posterior):
    solution = baserate.solve(*given)
    assert (solution.kind, solution.t, solution.posterior) == (kind, t, posterior)


@pytest.mark.parametrize("a", [1.5, "95", float("nan"), None, "many"])
def test_solve_names_the_argument_that_is_no_probability(a):
    with pytest.raises(ValueError, match=r"^a\b"):
        baserate.solve(a, 0, 0)


@pytest.mark.slow
@pytest.mark.parametrize("first", ["", "import app"])
def test_it_loads_no_flask_and_works_beside_a_script_called_app(tmp_path, first):
    (tmp_path / "app.py").write_text("MINE = True")
    code = (
        f"{first}\nimport sys, baserate, app\n"
        "print(baserate.estimate([0, 1] * 9, [0.1, 0.8] * 9, [0.1, 0.8]))\n"
        "baserate.solve(1, 0, 0)\n"
        "assert app.MINE and not {'flask', 'sqlalchemy', 'jinja2'} & set(sys.modules)"
    )
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True
    )
    assert (done.returncode, "50.0%" in done.stdout) == (0, True), done.stderr


@pytest.mark.parametrize("as_given", [lambda scores: scores, lambda scores: scores.argmax(1)])
def test_no_verdict_depends_on_the_confidence_level(as_given):
    def verdicts(level):
        report = baserate.estimate(truth, as_given(labelled), as_given(new), level=level)._report
        assert report.is_contradicted == (report.mix.misfit.p < 0.05)
        agreement = report.agreement if report.uses_scores else ""
        return report.fit_finding, report.exact_headline, report.shift_finding, agreement

    truth, labelled, drawn = study(mixture=np.array([0.6, 0.4, 0]), labelled=300, new=300)
    for boost in (1, 1.5, 2, 3, 5):
        new = drawn * [boost, 1, 1 / boost]
        new /= new.sum(axis=1, keepdims=True)
        assert verdicts(0.5) == verdicts(0.95) == verdicts(0.999)

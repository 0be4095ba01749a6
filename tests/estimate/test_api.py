import re
from fractions import Fraction
from urllib.parse import urlencode

import pandas as pd
import pytest
from sklearn.metrics import classification_report

from tests.support import cases, everything_stored

PASTES = cases("pastes.json")["cases"]
PUBLISHED = [each for each in cases("published.json") if each["kind"] == "rogan_gladen"]
COWS = {"positives": "45", "n": "150", "sensitivity": "96%", "specificity": "0.89"}
ARRAY = {"matrix": "[[80 20]\n [ 5 95]]", "rows": "states", "reports": "300 700"}


@pytest.fixture
def ask(app):
    return lambda form: app.test_client().post("/api/estimate", data=form)


def test_counts_without_names_follow_the_matrix_as_release_1_1_promised_and_a_note_says_how(ask):
    matrix = "Positive Negative\nPositive 80 20\nNegative 5 95"
    reply = ask({"matrix": matrix, "rows": "states", "reports": "[700, 300]"}).json
    assert (reply["states"], reply["deployment"]) == (["Positive", "Negative"], [700, 300])
    assert reply["notes"][0].endswith("“Positive” and “Negative”.")


def test_every_paste_is_read_rightly_or_asked_about(ask):
    assert len(PASTES) == 242
    for case in PASTES:
        reply = ask({name: case[name] for name in ("matrix", "rows", "reports")})
        if case.get("may_ask") and reply.status_code == 422:
            assert "?" in reply.json["error"], case["name"]
        else:
            found = reply.json.get("counts"), reply.json.get("deployment")
            assert found == (case["counts"], case["deployment"]), case["name"]
            assert reply.json["states"] == case.get("states", reply.json["states"])


def test_a_classifier_gets_its_exact_mixture_with_no_cookie_and_nothing_stored(ask, db):
    before, reply = everything_stored(db), ask(ARRAY)
    assert (reply.json["class"], reply.json["t"]) == ("unique", ["1/3", "2/3"])
    assert (reply.json["states"], reply.json["weights"]) == (["Class 1", "Class 2"], ["2/3", "4/3"])
    for share, (low, high) in zip(reply.json["t"], reply.json["intervals"], strict=True):
        assert low < Fraction(share) < high < low + 0.2
    assert "Set-Cookie" not in reply.headers
    assert everything_stored(db) == before
    assert ask(ARRAY).json == reply.json


def test_a_negative_share_is_given_as_it_is(ask):
    reply = ask(ARRAY | {"reports": "2 98"}).json
    assert (reply["class"], reply["t"], reply["weights"]) == (
        "incompatible",
        ["-1/25", "26/25"],
        None,
    )


def test_the_most_likely_real_mix_stands_beside_it_with_a_test_of_its_misfit(ask):
    chance, real = (ask(ARRAY | {"reports": it}).json for it in ("2 98", "99900 100"))
    assert (chance["shares"], chance["residual"]) == ([0, 1], ["-3/100", "3/100"])
    assert chance["share_intervals"][0][0] == 0 < chance["share_intervals"][0][1] < 0.15
    assert (chance["fit_p"] > 0.2, chance["warnings"]) == (True, [])
    assert (real["class"], real["shares"], real["fit_p"] < 0.001) == ("incompatible", [1, 0], True)
    assert "The data contradict the classifier" in real["warnings"][0]


@pytest.mark.parametrize(
    ("matrix", "reports"),
    [("8.000\t2.000\n500\t9.500", "3.000\t7.000"), ("8.000;2.000\n500;9.500", "3000 7000")],
)
def test_a_point_may_mark_thousands(ask, matrix, reports):
    reply = ask(ARRAY | {"matrix": matrix, "reports": reports}).json
    assert (reply["counts"], reply["deployment"]) == ([[8000, 2000], [500, 9500]], [3000, 7000])


@pytest.mark.parametrize("classes", [2, 3, 12, 20])
@pytest.mark.parametrize("is_a_table", [False, True])
def test_a_classification_report_is_told_apart(ask, classes, is_a_table):
    truth = list(range(classes)) * 7
    report = classification_report(truth, truth[:-3] + truth[:3], output_dict=is_a_table)
    text = pd.DataFrame(report).T.to_csv() if is_a_table else report
    assert "the confusion matrix is needed" in ask(ARRAY | {"matrix": text}).json["error"]


@pytest.mark.parametrize(
    "matrix",
    [
        "\t\t\tPredicted\t\t\n\tObserved\t\tdefault\t\tPercentage Correct\n\t\t\tno\tyes\t\n"
        "Step 1\tdefault\tno\t470\t47\t90.9\n\t\tyes\t91\t92\t50.3",
        "(vertical: actual; across: predicted):\n  no yes  Error  Rate\n"
        "no  470  47 0.0909  =47/517\nyes  91  92 0.4972  =91/183",
        "actual\\predicted\tno\tyes\nno\t470\t47\nyes\t91\t92",
    ],
)
def test_titles_for_both_sides_say_which_way_round_a_matrix_is(ask, matrix):
    assert ask({"matrix": matrix, "reports": "3 7"}).json["counts"] == [[470, 47], [91, 92]]


def test_a_singular_matrix_gets_exact_ranges_and_its_confounded_classes(ask):
    matrix = "\ta\tb\tc\td\na\t2\t0\t0\t0\nb\t0\t2\t0\t0\nc\t1\t1\t0\t0\nd\t0\t0\t0\t2"
    reply = ask(ARRAY | {"matrix": matrix, "reports": "3 1 0 4"}).json
    assert (reply["class"], reply["t"], reply["intervals"]) == ("not identified", None, None)
    assert reply["ranges"] == [["1/4", "3/8"], ["0", "1/8"], ["0", "1/4"], ["1/2", "1/2"]]
    assert reply["confounded"] == [["a", "b", "c"]]


def test_the_true_classes_keep_their_pasted_order(ask):
    matrix = "     Actual\nPredicted yes no\n      no   10 40\n      yes  45  5"
    reply = ask({"matrix": matrix, "rows": "reports", "reports": "no 3\nyes 7"}).json
    assert (reply["states"], reply["counts"]) == (["yes", "no"], [[45, 10], [5, 40]])
    assert reply["deployment"] == [7, 3]


@pytest.mark.parametrize(
    "case", [it for it in PUBLISHED if "positives" in it["inputs"]], ids=lambda it: it["id"]
)
def test_published_intervals_for_known_rates(ask, case):
    given, expected = case["inputs"], case["recomputed"]
    reply = ask(
        {name: given[name] for name in COWS} | {"method": given["ci_method"].split()[0]}
    ).json
    assert reply["t"] == expected["t_exact"]
    # The recomputed Blaker interval is right to five places. test_intervals.py has its definition.
    assert reply["interval"] == pytest.approx(expected["ci95"], abs=1e-5)
    for end, printed in zip(reply["interval"], case["published"].get("ci95", ()), strict=False):
        assert f"{end:.{len(printed) - 2}f}" == printed


def test_counted_rates_get_lang_and_reiczigels_interval(ask):
    (case,) = (each for each in PUBLISHED if each["id"] == "lang-reiczigel-4a")
    counts = {
        "true_positives": 84,
        "with_condition": 127,
        "true_negatives": 96,
        "without_condition": 109,
    }
    reply = ask({"positives": 259, "n": 509, "method": "lang-reiczigel", **counts}).json
    assert reply["interval"] == pytest.approx(case["recomputed"]["ci95_unclipped"])


@pytest.mark.parametrize("positives", ["30%", "0.3", ",30", "45/150", " 45 ", "30 percent"])
def test_a_share_gives_the_same_as_its_count(ask, positives):
    assert ask(COWS | {"positives": positives}).json == ask(COWS).json


@pytest.mark.parametrize(
    ("form", "cause"),
    [
        ({}, "either matrix"),
        (COWS | ARRAY, "either matrix"),
        (COWS | {"positives": "151"}, "positives: That is more than the 150"),
        (COWS | {"positives": "30.2%"}, "No whole number out of 150"),
        (COWS | {"positives": "1.0"}, "one positive or all"),
        (COWS | {"positives": "30.5"}, "add %"),
        (COWS | {"n": "0"}, "n: With no cases"),
        (COWS | {"n": ["150", "15"]}, "more than once"),
        (COWS | {"sensitivity": "96"}, "sensitivity: .* add %"),
        (COWS | {"specificity": ""}, "Type the specificity"),
        (COWS | {"method": "wald"}, "method: .*blaker"),
        (COWS | {"level": "50"}, "level: Choose"),
        (ARRAY | {"rows": ""}, "rows: Which way round.* Send rows=states if .* or rows=reports"),
        (ARRAY | {"matrix": "Predicted\\Actual,a,b\na,8,2\nb,1,9"}, r"\? Send rows=reports if"),
        (ARRAY | {"rows": "columns"}, "rows: Choose"),
        (ARRAY | {"reports": ""}, "reports: Give the count"),
        (ARRAY | {"reports": "0 0"}, "no new cases"),
        (ARRAY | {"matrix": "80 20\n0 0"}, "No labelled case is truly “Class 2”"),
        (ARRAY | {"reports": "3.000 7.000"}, "thousands or for decimals"),
        (ARRAY | {"matrix": "80.000 20.000\n5.000 95.000"}, "thousands or for decimals"),
        (ARRAY | {"seed": "x"}, "seed: "),
    ],
)
def test_bad_input_gets_422_and_its_cause(ask, form, cause):
    reply = ask(form)
    assert reply.status_code == 422
    assert re.search(cause, reply.json["error"])


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"positives": "1"}, "The whole interval lies outside"),
        ({"positives": "14"}, "sampling error alone can explain"),
        ({"specificity": "4%"}, "the test is blind"),
        ({"positives": "31%"}, "rounded to 47 positives"),
        ({}, ""),
    ],
)
def test_a_survey_warns_of_what_its_page_highlights(ask, student, change, words):
    warnings = ask(COWS | change).json["warnings"]
    boxes = student.open(f"/estimate?{urlencode(COWS | change)}").select("#result .banner")
    assert words in " ".join(warnings)
    assert bool(warnings) == bool(boxes) == bool(words)
    assert all(it in " ".join(box.text for box in boxes) for it in warnings)


def test_it_takes_the_query_of_a_page_with_counted_rates(ask):
    counts = {"positives": 50, "n": 3330, "true_positives": 130, "with_condition": 157}
    counts |= {"true_negatives": 3308, "without_condition": 3324}
    of_page = ask(counts | {"rates": "counted", "method": "wilson", "sensitivity": ""})
    assert of_page.status_code == 200
    assert of_page.json == ask(counts | {"method": "lang-reiczigel"}).json


def test_it_names_the_class_that_needs_more_labelled_cases(ask):
    matrix = ",cat,dog,fox\ncat,90,5,5\ndog,5,90,5\nfox,1,0,1"
    (warning,) = ask({"matrix": matrix, "rows": "states", "reports": "40 40 20"}).json["warnings"]
    assert warning.endswith("Label more cases of “fox”.")

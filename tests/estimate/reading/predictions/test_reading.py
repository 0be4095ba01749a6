import json
import re
from io import BytesIO
from pathlib import Path

import numpy as np
import pytest

from app.estimate.count_grid import read_counts
from app.estimate.reading.predictions.reading import ENTRIES, read_files
from app.estimate.reading.questions import Questions, Unanswered
from app.parsing.numerals import Unreadable
from tests.estimate.reading.predictions.reading import read, workbook
from tests.support import cases

PAIRS = [("cat", "cat")] * 3 + [("cat", "dog")] + [("dog", "cat")] * 2 + [("dog", "dog")] * 4
MATRIX = (("3", "1"), ("2", "4"))
NEW_FILE = "predicted\ncat\ndog\ndog\n"


def lines(heading, pattern, pairs=PAIRS):
    return heading + "".join(pattern.format(*pair, n=n) for n, pair in enumerate(pairs, 1))


CLEAN = lines("actual,predicted\n", "{},{}\n")
PAGES = (
    "<table><tr><th>pred<tr><td>cat<tr><td>dog<tr><td>dog</table>"
    "<table><tr><th>pred<tr><td>cat<tr><td>cat</table>"
)


@pytest.mark.parametrize(
    "labelled",
    [
        CLEAN,
        CLEAN.encode("utf-16"),
        "\ufeff" + CLEAN.replace("\n", "\r\n\r\n"),
        lines("id;Prediction;True label;score\n", "{n};{1};{0};0,{n}5\n"),
        lines("Run of 3 May\n\n\ty_true\ty_pred\n", "{n}\t {} \t{}\n") + "\nSource: the lab",
        lines('"truth","pred"\n', '"{n}","{}","{}"\n'),
        lines("text,label,pred,pred_score\n", '"a, b\nc {n}",{},{},0.{n}1\n'),
        lines("actual,predicted\n", "{},{}\n", PAIRS[:5])
        + lines("actual,predicted\n", "{},{}\n", PAIRS[5:]),
        lines("", '{{"id": {n}, "label": "{}", "prediction": "{}"}}\r\n\r\n'),
        lines("", "{{'y_true': '{}', 'y_pred': {{'label': '{}', 'score': np.float32(0.{n})}}}}\n"),
        json.dumps([{"truth": true, "pred": said} for true, said in PAIRS], indent=2),
        lines("actual predicted\n", "{} {}\n"),
        lines("id,actual,predicted\n", "{n},{},{}\n") + "Total,10,10",
        lines("# Run of 3 May 2026\n# id true pred\n", "{n} {} {}\n"),
        lines("    actual  predicted\n", "{n:<4}{:>6} {:>10}\n"),
        lines("<table><tr><th>actual<th>predicted", "<tr><td>{}<td>{}"),
        lines("| actual | predicted |\n|:-------|----------:|\n", "| {} | {} |\n"),
        json.dumps([("actual", "predicted"), *PAIRS]),
        lines("label\tprediction\n", "{}\t{{'label': '{}', 'score': 0.{n}}}\n"),
        lines("label,prediction\n", "{},\"[[{{'score': 0.{n}, 'label': '{}'}}]]\"\n"),
        lines("text\tlabel\tpred\n", '"Well, {n}, so\t{}\t{}\n'),
        lines("label\tpred\ttext\n", '{}\t{}\t"So" he said, {n}"\n'),
        workbook(data=[["Results"], [], ["actual", "predicted"], *PAIRS]),
    ],
)
def test_a_file_as_people_save_it_gives_the_same_counts(labelled):
    table = read(labelled).table
    assert (table.names, table.by_state, table.deployment) == (("cat", "dog"), MATRIX, ("1", "2"))


@pytest.mark.parametrize(
    "new", ["cat\ndog\ndog\ncat\ndog\ndog", "id,animal\n1,cat\n2,dog\n3,dog\n4,cat\n5,dog\n6,dog"]
)
def test_the_only_column_of_classes_needs_no_heading(new):
    assert read(CLEAN, new).table.deployment == ("2", "4")


@pytest.mark.parametrize(("cat", "dog"), [("0.0", "1.0"), ("False", "True"), ("0", "1")])
def test_numbers_and_truth_values_match_however_they_are_written(cat, dog):
    labelled = CLEAN.replace(",cat", f",{cat}").replace(",dog", f",{dog}")
    table = read(labelled.replace("cat", "0").replace("dog", "1"), "pred\n0\n1.0\n1").table
    assert (table.by_state, table.deployment) == (MATRIX, ("1", "2"))


@pytest.mark.parametrize(
    ("labelled", "new", "choices", "deployment"),
    [
        (lines("a,b\n", "{},{}\n"), NEW_FILE, ["1. a", "2. b"], ("1", "2")),
        (lines("", "{},{}\n"), NEW_FILE, ["1. No", "2. No"], ("1", "2")),
        (lines("y,pred_a,pred_b\n", "{0},{0},{1}\n"), NEW_FILE, ["pred_b"], ("1", "2")),
        (CLEAN, "true pred\ncat cat\ncat dog\ncat dog", ["Yes"], ("1", "2")),
        (CLEAN, 'text,pred\n"So,cat\nok,dog\nend",dog', ["Each line"], ("1", "2")),
        (CLEAN, 'text,pred\n"So,cat\nok,dog\nend",dog', ["one case"], ("0", "1")),
        (lines("", '["{}", "{}"]\n'), NEW_FILE, ["1. No", "2. No"], ("1", "2")),
        (CLEAN, PAGES, ["All of them"], ("3", "2")),
        (CLEAN, PAGES, ["Table 2"], ("2", "0")),
        (CLEAN, "pred\n1\n0\n0", ["“0” is “dog”"], ("1", "2")),
        (CLEAN, "pred\nCat\ncat\ndog", ["Yes"], ("2", "1")),
        (CLEAN, "pred\ncAt\ncat\ndog", ["Yes"], ("2", "1")),
        (CLEAN, "pred,count\ncat,300\ndog,700", ["count"], ("300", "700")),
        (CLEAN, "pred,count\ncat,300\ndog,700\nTotal,1000", ["count"], ("300", "700")),
        (CLEAN, 'code\tpred\n"if a:\n\t\tb\n\tc"\tcat\nok\tdog', ["one case"], ("1", "1")),
        (CLEAN, "0\n0\n1\n1", ["a heading", "“0” is “cat”"], ("1", "2")),
        (CLEAN, "0\n0\n1\n1", ["a case", "“0” is “cat”"], ("2", "2")),
        (
            CLEAN,
            workbook(old=[["pred"], ["dog"]], new=[["pred"], ["cat"], ["cat"]]),
            ["new"],
            ("2", "0"),
        ),
    ],
)
def test_what_is_in_doubt_is_asked(labelled, new, choices, deployment):
    table = read(labelled, new, *choices).table
    assert (table.by_state, table.deployment) == (MATRIX, deployment)


def test_rows_with_no_class_are_left_out_and_counted():
    table = read(CLEAN + "cat,\nNA,dog\n#N/A,dog\n", NEW_FILE + "NA\n", "is missing").table
    assert (table.by_state, table.left_out) == (MATRIX, ("3", "1"))


def test_every_line_that_is_no_case_is_reported():
    labelled = "Run of May\n\n" + CLEAN + "\n,\n" + CLEAN
    assert read(labelled).notes == [
        "Cases counted: 20 in the labelled file, and 3 in the new file.",
        "Lines of the labelled file that were skipped as a title: 1.",
        "Lines of the labelled file that were skipped because they repeat the headings: 1.",
        "Lines of the labelled file that were skipped because they are empty: 2.",
    ]


def test_a_prediction_that_is_no_true_class_gets_a_row_of_zeros():
    table = read(CLEAN, NEW_FILE + "fox\n").table
    assert (table.names[2], table.by_state[2], table.deployment) == (
        "fox",
        ("0",) * 3,
        ("1", "2", "1"),
    )


@pytest.mark.parametrize(
    ("labelled", "cause"),
    [
        (" \n", "empty"),
        ("actual,predicted\n", "no cases"),
        (NEW_FILE, "not swapped"),
        (b"%PDF-1.7", "not a table"),
        (b"pred\ncat\nd\x00og", "Line 3 holds a null"),
        ('{"label": "a", "pred": "b"}\n{"label": "a", "pre', "Line 2 is not a JSON record"),
        ('{"label": {"0": "cat"}, "pred": {"0": "dog"}}', "not a list of records"),
        (lines("id actual predicted\n", "{n} {} {}\n") + "11 cat\n", "Line 12 has fewer cells"),
        (lines("actual,predicted\n", "{},0.{n}1\n"), "only classes in the new file"),
        ('[{"label": "a", "score": 0.9}, {"label": "b", "score": 0.8}]\n' * 2, "not a list of"),
        (CLEAN + "cat,dog,dog\n", "Line 12 has more cells"),
        (CLEAN + '"cat dog\n', "Line 12 has a quotation mark"),
        (lines("actual,predicted\n", "c{0},c{0}\n", [[n] for n in range(101)] * 2), "101 classes"),
        (CLEAN * 60 + lines("", "cat,0.{n}\n", [()] * 5000), "only classes, or only scores"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_refusal_names_its_cause(labelled, cause):
    with pytest.raises(Unreadable, match=cause):
        read(labelled)


@pytest.mark.parametrize("heading", ["prediction\n", "Run of May\n\npred\n", ""])
@pytest.mark.parametrize("names", [("fake", "real"), ("predator", "prey"), ("False", "True")])
def test_a_class_that_sounds_like_a_heading_is_counted(heading, names):
    labelled = CLEAN.replace("cat", names[0]).replace("dog", names[1])
    new = heading + f"{names[1]}\n{names[0]}\n" * 50
    assert read(labelled, new).table.deployment == ("50", "50")


@pytest.mark.parametrize(
    "new",
    [
        lines("text,animal\n", "So true {n},{}\n"),
        lines("", "test/real/pred_{n}.jpg,{}\n"),
        lines('"pred"\n', '"{n}" "{}"\n'),
    ],
)
def test_a_case_is_never_taken_for_the_headings(new):
    assert read(CLEAN, new).table.deployment == ("4", "6")


@pytest.mark.parametrize(
    ("labelled", "new"),
    [
        (CLEAN, lines("id,sex,height\n", "{n},{},1.{n}1\n")),
        (CLEAN, lines("prob_a,fold,prob_b\n", "0.{n}1,{},0.{n}2\n")),
        (lines("label,prediction,target\n", "{},{},x\n"), NEW_FILE),
        (lines("died,y_pred,heart_disease\n", "{},{},x\n"), NEW_FILE),
        (lines("actual,model,correct_prediction\n", "{},{},x\n"), NEW_FILE),
    ],
)
def test_a_column_is_not_guessed_if_another_is_as_likely(labelled, new):
    with pytest.raises(Unanswered, match="Which column"):
        read(labelled, new)


def test_numbers_from_savetxt_get_short_names():
    labelled = BytesIO()
    np.savetxt(labelled, [[12 * (true == "dog"), 12 * (said == "dog")] for true, said in PAIRS])
    table = read(labelled.getvalue(), "pred\n0\n12", "1. No", "2. No").table
    assert (table.names, table.by_state) == (("0", "12"), MATRIX)


@pytest.mark.parametrize(
    ("new", "left_out"),
    [
        (NEW_FILE + '""\n""\n', ("0", "2")),
        ("predicted\n\ncat\ndog\n\ndog\n\n", ("0", "2")),
        ('{"pred": "cat"}\n{"pred": null}\n{"pred": "dog"}\n{"pred": "dog"}', ("0", "1")),
        (NEW_FILE.replace("\n", "\r\r\n"), ("", "")),
    ],
)
def test_a_missing_prediction_in_a_file_of_one_column_is_left_out_and_counted(new, left_out):
    table = read(CLEAN, new).table
    assert (table.deployment, table.left_out) == (("1", "2"), left_out)


def test_a_column_can_be_chosen_though_its_values_begin_far_down():
    labelled = "actual,predicted\n" + ",cat\n" * 600 + lines("", "{},{}\n")
    assert read(labelled, NEW_FILE, "1. actual").table.by_state == MATRIX


@pytest.mark.parametrize(
    "name", ["NA", "na", "N/A", "NaN", "nan", "null", "NULL", "Null", "-", "?", "\\N"]
)
def test_a_class_that_looks_like_a_missing_one_is_asked_about(name):
    files = CLEAN.replace("cat", name), NEW_FILE.replace("cat", name)
    with pytest.raises(Unanswered, match=re.escape(f"What does “{name}” mean")):
        read(*files)
    table = read(*files, "It is a class").table
    assert dict(zip(table.names, table.deployment, strict=True)) == {name: "1", "dog": "2"}
    assert table.left_out == ("", "")


def test_each_mark_has_its_own_meaning_and_none_is_a_class():
    labelled = CLEAN.replace("cat", "NA").replace("dog", "None") + "nan,NA\n"
    table = read(labelled, "pred\nNA\nNone", "It is a class", "is missing").table
    assert (table.names, table.by_state, table.left_out) == (("NA", "None"), MATRIX, ("1", "0"))


def test_counts_for_each_group_are_asked_about():
    new = "site,pred,n_cases\na,cat,10\na,dog,30\nb,cat,20\nb,dog,40"
    assert read(CLEAN, new, "n_cases").table.deployment == ("30", "70")


def test_a_capital_within_a_name_does_not_make_another_class():
    table = read(CLEAN.replace("dog", "DDoS"), "pred\nddos\nCAT\nddos").table
    assert (table.names, table.deployment) == (("cat", "DDoS"), ("1", "2"))


def test_a_dash_is_a_class_only_beside_a_plus():
    assert read(CLEAN + "-,-\n", f"```csv\n{NEW_FILE}```", "missing").table.names == ("cat", "dog")
    signs = CLEAN.replace("cat", "+").replace("dog", "-")
    assert read(signs, "pred\n+\n-\n-").table.by_state == MATRIX


@pytest.mark.parametrize(
    "new",
    [
        lines("id pred\n", "{n} {1}\n"),
        json.dumps([said for _, said in PAIRS]),
        json.dumps([said for _, said in PAIRS], indent=1),
        repr([said for _, said in PAIRS]),
        lines("", "['{1}']\n"),
        lines("pred score\n", "{1} 0.{n}\n", PAIRS * 10),
        lines("", '{{"label": "{1}", "score": 0.{n}}}\n'),
        lines("", "[{{'label': '{1}', 'score': 0.{n}}}]\n"),
        lines("prediction\n", "{{'label': '{1}', 'score': 0.{n}}}\n"),
        lines("", '{{"sequence": "{n}", "labels": ["fox", "{1}"], "scores": [0.1, 0.9]}}\n'),
        lines(
            "p\tpred\n", "{n}\t[{{'label': 'x', 'score': 0.1}}, {{'label': '{1}', 'score': 0.9}}]\n"
        ),
    ],
)
def test_a_new_file_gives_its_predictions_in_any_format(new):
    cat, dog = read(CLEAN, new).table.deployment
    assert cat == dog == ("50" if new.count("\n") > 99 else "5")


@pytest.mark.parametrize("heading", ["", "pred\n", "predicted label\n"])
def test_a_space_within_the_only_column_separates_nothing(heading):
    labelled = CLEAN.replace("cat", "not good").replace("dog", "very good")
    new = heading + "not good\nvery good\nvery good\nnot good\nvery good"
    assert read(labelled, new).table.deployment == ("2", "3")


SAVED = cases("predictions/expected.json")["cases"]


@pytest.mark.parametrize("name", SAVED)
def test_files_as_tools_save_them_give_their_counts(name):
    case, folder = SAVED[name], Path(__file__).parents[3] / "cases" / "predictions"
    files = [(folder / case[entry]).read_bytes() for entry in ENTRIES]
    reading = read(*files, *["Yes"] * (name == "few-valued-scores"))
    if name == "probabilities":
        names, counts = reading.names, reading.scores.hard_labels
    else:
        names, counts = read_counts(reading.table)
        assert reading.table.left_out == ("", "")
    assert list(names) == case["classes"]
    assert list(map(list, counts.by_state)) == case["counts"]
    assert list(counts.reports) == case["deployment"]


def test_blank_rows_among_predicted_classes_are_left_out_and_counted():
    records = [f'{{"id": {n}, "pred": "{it}"}}' for n, it in enumerate(["cat", "dog", "dog"])]
    new = "\n".join([*records, '{"id": null, "pred": null}'])
    table = read(CLEAN.replace("\n", "\n,\n", 2) + ",\n", new).table
    assert (table.by_state, table.left_out) == (MATRIX, ("2", "1"))


@pytest.mark.parametrize("heading", ["predicción", "Vorhersage"])
def test_a_heading_of_the_labelled_file_is_one_in_the_new_file_too(heading):
    labelled = CLEAN.replace("predicted", heading)
    files = (BytesIO(it.encode()) for it in (labelled, f"{heading}\ncat\ndog\ndog\n"))
    read_files(dict(zip(ENTRIES, files, strict=True)), questions := Questions())
    assert not any("a heading, or a case" in it.text for it in questions.asked)

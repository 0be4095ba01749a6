from io import BytesIO

import numpy as np
import psutil
import pytest
from openpyxl import Workbook

from app.parsing import predictions
from app.parsing.numerals import Unreadable
from app.parsing.predictions import process
from app.parsing.predictions.counting import count_file
from app.parsing.predictions.reading import FILES, LABELLED, NEW, combined, read_uploads
from app.parsing.questions import Questions, Unanswered
from tests.parsing.pasted.pasting import answering

PAIRS = [("cat", "cat")] * 3 + [("cat", "dog")] + [("dog", "cat")] * 2 + [("dog", "dog")] * 4
MATRIX = (("3", "1"), ("2", "4"))
NEW_FILE = "predicted\ncat\ndog\ndog\n"


def lines(heading, pattern, pairs=PAIRS):
    return heading + "".join(pattern.format(*pair, n=n) for n, pair in enumerate(pairs, 1))


CLEAN = lines("actual,predicted\n", "{},{}\n")


def workbook(**sheets):
    book = Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    book.save(data := BytesIO())
    return data.getvalue()


def read(labelled, new=NEW_FILE, *choices):
    def with_answers(questions):
        counts = [
            count_file(data.encode() if isinstance(data, str) else data, *FILES[entry], questions)
            for entry, data in ((LABELLED, labelled), (NEW, new))
        ]
        reading = combined(*counts, questions)
        if reading.error:
            raise reading.error
        return reading

    return answering(with_answers, *choices)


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
        (CLEAN, "pred\n1\n0\n0", ["“0” is “dog”"], ("1", "2")),
        (CLEAN, "pred\nCat\ncat\ndog", ["Yes"], ("2", "1")),
        (CLEAN, "pred,count\ncat,300\ndog,700", ["count"], ("300", "700")),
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
    reading = read(CLEAN + "cat,\nNA,dog\n")
    assert reading.table.by_state == MATRIX
    assert "a class is empty or “NA”: 2 in all" in reading.notes[1]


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
        (CLEAN + "cat,dog,dog\n", "Line 12 has more cells"),
        (CLEAN + '"cat dog\n', "Line 12 has a quotation mark"),
        (lines("actual,predicted\n", "c{0},c{0}\n", [[n] for n in range(21)]), "21 classes"),
        (CLEAN * 60 + lines("", "cat,0.{n}\n", [()] * 5000), "not of scores"),
        (CLEAN + "\n" * predictions.MAX_LINES, "too many lines"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_refusal_names_its_cause(labelled, cause):
    with pytest.raises(Unreadable, match=cause):
        read(labelled)


def read_in_processes(folder, labelled, new):
    for name, text in ((LABELLED, labelled), (NEW, new)):
        (folder / name).write_text(text)
    with (folder / LABELLED).open("rb") as first, (folder / NEW).open("rb") as second:
        return read_uploads({LABELLED: first, NEW: second}, Questions())


def test_a_million_rows_take_under_ten_seconds_and_none_of_this_processs_time(tmp_path):
    labelled = "id,actual,predicted\n" + lines("", "{n},{},{}\n") * 100_000
    before = psutil.Process().cpu_times()
    table = read_in_processes(tmp_path, labelled, NEW_FILE).table
    assert table.by_state == (("300000", "100000"), ("200000", "400000"))
    after = psutil.Process().cpu_times()  # other tests share the clock, but not this
    assert after.children_user - before.children_user < 10
    assert after.user - before.user < 0.3


def test_a_file_that_takes_too_long_is_given_up(tmp_path, monkeypatch):
    monkeypatch.setattr(process, "SECONDS", 0.001)
    assert "was not read within" in str(read_in_processes(tmp_path, CLEAN, NEW_FILE).error)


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
        (CLEAN, lines("id,sex,pred\n", "{n},{},0.{n}1\n")),
        (CLEAN, lines("id,fold,probability\n", "{n},{},0.{n}1\n")),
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


def test_a_missing_prediction_in_a_file_of_one_column_is_noted():
    assert "2 in all" in read(CLEAN, NEW_FILE + '""\n""\n').notes[-1]


def test_a_column_can_be_chosen_though_its_values_begin_far_down():
    labelled = "actual,predicted\n" + ",cat\n" * 600 + lines("", "{},{}\n")
    assert read(labelled, NEW_FILE, "1. actual").table.by_state == MATRIX


def test_a_class_called_na_can_be_kept():
    labelled, questions = CLEAN.replace("cat", "NA").encode(), Questions()
    assert count_file(labelled, *FILES[LABELLED], questions).cases.total() == 4
    questions = Questions({questions.asked[-1].id: "1"})
    assert count_file(labelled, *FILES[LABELLED], questions).cases.total() == 10


def test_counts_for_each_group_are_asked_about():
    new = "site,pred,n_cases\na,cat,10\na,dog,30\nb,cat,20\nb,dog,40"
    assert read(CLEAN, new, "n_cases").table.deployment == ("30", "70")


def test_a_dash_is_a_class_only_beside_a_plus():
    assert read(CLEAN + "-,-\n", f"```csv\n{NEW_FILE}```").table.names == ("cat", "dog")
    signs = CLEAN.replace("cat", "+").replace("dog", "-")
    assert read(signs, "pred\n+\n-\n-").table.by_state == MATRIX

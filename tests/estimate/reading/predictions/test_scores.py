"""Files of scores, as programs and people save them."""

import json
from io import StringIO

import numpy as np
import pandas as pd
import pytest

from app.estimate.reading.predictions.scoring import CHUNK
from app.estimate.reading.questions import Unanswered
from app.parsing.numerals import Unreadable
from tests.estimate.reading.predictions.reading import read, workbook
from tests.scored import (
    LABELLED,
    LABELLED_CSV,
    NAMES,
    NEW,
    NEW_CSV,
    OF_N,
    OF_S,
    TRUTH,
    UNLABELLED,
    as_csv,
    camera,
)

CLASSES, IDS = NAMES[TRUTH], np.arange(1000, 1400)
STATES, OF_LABELLED, OF_NEW = camera()
CAMERA = as_csv("y_true,y_prob", STATES, OF_LABELLED), as_csv("id,y_prob", range(1000), OF_NEW)


def saved_by_numpy(*columns):
    np.savetxt(file := StringIO(), np.column_stack(columns))
    return file.getvalue()


def by_name(scores):
    return [dict(zip(NAMES.tolist(), row, strict=True)) for row in scores.tolist()]


def as_a_pipeline_gives(scores):
    ranked = (sorted(row.items(), key=lambda pair: -pair[1]) for row in by_name(scores))
    return [[{"label": name, "score": score} for name, score in row] for row in ranked]


def holds(reading, truth=TRUTH, labelled=LABELLED, new=UNLABELLED, error=1e-9):
    scores = reading.scores
    return (
        scores.truth.tolist() == list(truth)
        and np.allclose(scores.labelled.T, labelled, 0, error)
        and np.allclose(scores.new.T, new, 0, error)
    )


def is_the_camera(reading, is_second=True):
    labelled, new = (
        np.column_stack([1 - it, it])[:, :: 1 if is_second else -1] for it in (OF_LABELLED, OF_NEW)
    )
    return holds(reading, np.repeat([0, 1] if is_second else [1, 0], 100), labelled, new)


@pytest.mark.parametrize(
    "labelled",
    [
        LABELLED_CSV,
        LABELLED_CSV.encode("utf-16"),
        LABELLED_CSV.translate(str.maketrans("0123456789.", "０１２３４５６７８９．")),
        "Run of 3.5 May\n\n" + LABELLED_CSV.replace("\n", "\r\n") + "Total,99.5,100.5,100\n",
        LABELLED_CSV.replace(",", ";").replace(".", ","),
        as_csv("fox,cat,dog,label", LABELLED[:, [2, 0, 1]], CLASSES),
        as_csv(
            "truth,.pred_class,.pred_cat,.pred_dog,.pred_fox",
            CLASSES,
            NAMES[LABELLED.argmax(1)],
            LABELLED,
        ),
        as_csv("id,age,y,cat,dog,fox", range(300), LABELLED[:, 0] * 50, CLASSES, LABELLED),
        as_csv("", CLASSES, LABELLED),
        as_csv("label,0,1,2", CLASSES, LABELLED),
        as_csv("actual,cat %,dog %,fox %", CLASSES, 100 * LABELLED),
        as_csv("actual,cat,dog,fox", CLASSES, np.char.add((100 * LABELLED).astype(str), "%")),
        pd.DataFrame({"label": CLASSES, "probs": LABELLED.tolist()}).to_csv(),
        pd.read_csv(StringIO(LABELLED_CSV)).to_json(
            orient="records", lines=True, double_precision=15
        ),
        json.dumps(
            [{"label": y, "scores": p} for y, p in zip(CLASSES, LABELLED.tolist(), strict=True)]
        ),
        pd.DataFrame(
            {"label": CLASSES, "raw": np.log(LABELLED).tolist(), "p": LABELLED.tolist()}
        ).to_csv(),
        pd.DataFrame({"label": CLASSES, "scores": by_name(LABELLED)}).to_json(
            orient="records", lines=True, double_precision=15
        ),
        pd.DataFrame({"label": CLASSES, "output": as_a_pipeline_gives(LABELLED)}).to_csv(),
        workbook(
            data=[["actual", *NAMES], *([y, *p] for y, p in zip(CLASSES, LABELLED, strict=True))]
        ),
    ],
    ids=lambda it: str(it)[:30],
)
def test_a_labelled_file_as_people_save_it_gives_the_same_scores(labelled):
    reading = read(labelled, NEW_CSV)
    assert (reading.names, reading.left_out) == (tuple(NAMES), (0, 0))
    assert holds(reading)


@pytest.mark.parametrize(
    "new",
    [
        as_csv("id,p_fox,p_cat,p_dog", IDS, UNLABELLED[:, [2, 0, 1]]),
        as_csv("dog,cat,fox", UNLABELLED[:, [1, 0, 2]]),
        as_csv("", UNLABELLED),
        saved_by_numpy(UNLABELLED),
        pd.DataFrame(UNLABELLED).to_csv(),
        pd.DataFrame(UNLABELLED).to_csv(index=False),
        json.dumps(UNLABELLED.tolist()),
        as_csv("proba", [np.array2string(row, precision=14) for row in UNLABELLED]),
        pd.DataFrame({"prediction": as_a_pipeline_gives(UNLABELLED)}).to_csv(index=False),
        as_csv("p_cat,p_dog,p_fox", UNLABELLED[:99]) + as_csv("p_cat,p_dog,p_fox", UNLABELLED[99:]),
        as_csv("p_cat|p_dog|p_fox\n---|---|---", UNLABELLED, separator="|"),
    ],
    ids=lambda it: it[:30],
)
def test_so_does_a_new_file(new):
    reading = read(LABELLED_CSV, new)
    assert reading.left_out == (0, 0)
    assert holds(reading)


def test_arrays_from_savetxt_need_no_headings():
    assert holds(read(saved_by_numpy(TRUTH, LABELLED), saved_by_numpy(UNLABELLED)))


def test_rounded_probabilities_need_not_add_up_exactly():
    assert holds(read(LABELLED_CSV, as_csv("cat,dog,fox", UNLABELLED.round(2))), error=0.015)


def test_unnamed_columns_that_are_not_sorted_are_asked_about():
    files = (
        as_csv("y,a,b,c", CLASSES, LABELLED[:, [2, 0, 1]]),
        as_csv("a,b,c", UNLABELLED[:, [2, 0, 1]]),
    )
    assert holds(read(*files, "fox, cat, dog (this order fits"))


def test_one_column_is_for_the_class_that_has_the_higher_scores():
    assert is_the_camera(read(*CAMERA))
    assert is_the_camera(read(CAMERA[0].replace("S,", "A,"), CAMERA[1]), is_second=False)
    assert is_the_camera(read(CAMERA[0], as_csv("", OF_NEW)))
    assert is_the_camera(read(CAMERA[0], as_csv("p_N", 1 - OF_NEW)))
    assert is_the_camera(read(CAMERA[0], as_csv("p_S,p_N", OF_NEW, 1 - OF_NEW)))
    assert is_the_camera(
        read(as_csv("y,S,N", STATES, OF_LABELLED, 1 - OF_LABELLED), CAMERA[1], "“S”")
    )


@pytest.mark.parametrize(
    ("scale", "choice"),
    [(lambda p: np.log(p / (1 - p)), "logits"), (lambda p: 100 * p, "percentages")],
)
def test_one_column_on_another_scale_is_asked_about(scale, choice):
    files = as_csv("y,score", STATES, scale(OF_LABELLED)), as_csv("score", scale(OF_NEW))
    assert is_the_camera(read(*files, choice))


def test_logits_and_votes_for_each_class_are_asked_about():
    for scale, choice in ((np.log, "logits"), (lambda p: 7 * p, "votes")):
        files = (
            as_csv("y,cat,dog,fox", CLASSES, scale(LABELLED)),
            as_csv("cat,dog,fox", scale(UNLABELLED)),
        )
        assert holds(read(*files, choice))


def test_ratings_with_a_count_for_each_are_scores():
    labelled = as_csv("actual,score,n", list("SSSSSSNNNNNN"), [*range(1, 7)] * 2, [*OF_S, *OF_N])
    reading = read(labelled, as_csv("score,n", range(1, 7), NEW), "column 3", "column 2", "ratings")
    assert reading.scores.hard_labels.by_state == ((88, 12), (10, 90))
    assert reading.scores.mix().shares == pytest.approx([0.8, 0.2], abs=0.003)


def test_a_score_beside_a_predicted_class_is_used_only_if_it_gives_that_class():
    def files(score):
        said = [np.where(it > 0.5, "S", "N") for it in (OF_LABELLED, OF_NEW)]
        return (
            as_csv("y,pred,score", STATES, said[0], score(OF_LABELLED)),
            as_csv("pred,score", said[1], score(OF_NEW)),
        )

    assert is_the_camera(read(*files(lambda p: p)))
    assert read(*files(lambda p: np.maximum(p, 1 - p))).table.deployment == ("724", "276")


@pytest.mark.parametrize("heading", ["sentiment,score", "guess,prob"])
def test_a_confidence_is_never_taken_for_the_probability_of_one_class(heading):
    said = [np.where(it > 0.5, "S", "N") for it in (OF_LABELLED, OF_NEW)]
    sure = [np.maximum(it, 1 - it) for it in (OF_LABELLED, OF_NEW)]
    mixed = np.random.default_rng(0).permutation(1000)
    files = (
        as_csv(f"y,{heading}", STATES, said[0], sure[0]),
        as_csv(heading, said[1][mixed], sure[1][mixed]),
    )
    assert read(*files).table.deployment == ("724", "276")
    with pytest.raises(Unreadable, match="does not say which class"):
        read(as_csv("y,score", STATES, sure[0]), as_csv("score", sure[1]), "confidence")


@pytest.mark.parametrize("heading", ["score", ""])
def test_one_column_may_have_decimal_commas(heading):
    assert is_the_camera(read(CAMERA[0], as_csv(heading, OF_NEW).replace(".", ",")))


def test_one_file_may_have_another_scale_than_the_other():
    percents = as_csv("y_prob", 100 * OF_NEW)
    with pytest.raises(Unanswered, match="scores in the new file run from"):
        read(CAMERA[0], percents)
    assert is_the_camera(read(CAMERA[0], percents, "percentages"))
    assert holds(read(LABELLED_CSV, as_csv("p_cat,p_dog,p_fox", np.log(UNLABELLED)), "logits"))


def test_two_unrelated_columns_are_not_taken_for_two_classes():
    noise = np.random.default_rng(0).random(1000)
    files = (
        as_csv("y,score,churn_risk", STATES, noise[:200], OF_LABELLED),
        as_csv("score,churn_risk", noise, OF_NEW),
    )
    assert is_the_camera(read(*files, "3. churn_risk"))


def test_a_trees_probabilities_of_0_and_1_are_scores():
    labelled, new = (np.eye(3)[it.argmax(1)] for it in (LABELLED, UNLABELLED))
    files = as_csv("label,p_0,p_1,p_2", TRUTH, labelled), as_csv("p_0,p_1,p_2", new)
    assert holds(read(*files), TRUTH, labelled, new)


def test_classes_are_used_if_only_one_file_has_scores():
    both = as_csv("y,pred,cat,dog,fox", CLASSES, NAMES[LABELLED.argmax(1)], LABELLED)
    new = as_csv("pred", NAMES[UNLABELLED.argmax(1)])
    table = read(both, new).table
    assert list(map(int, table.deployment)) == np.bincount(UNLABELLED.argmax(1)).tolist()
    assert read(LABELLED_CSV, new, "Yes").table == table
    with pytest.raises(Unreadable, match="scores in both files"):
        read(LABELLED_CSV, new, "No, or")


def test_cases_with_a_missing_value_are_left_out_and_counted():
    reading = read(LABELLED_CSV + ",0.2,0.3,0.5\ncat,,,\n", NEW_CSV + "NaN,0.5,0.5\n")
    assert holds(reading)
    assert reading.left_out == (2, 1)


@pytest.mark.parametrize(
    ("labelled", "new", "cause"),
    [
        (
            LABELLED_CSV.replace("fox,0", "dog,0")
            .replace("fox,1", "dog,1")
            .replace("\nfox,", "\ndog,"),
            NEW_CSV,
            "3 columns of scores, but 2",
        ),
        (as_csv("y,score", CLASSES, LABELLED[:, 0]), CAMERA[1], "only two classes apart"),
        (LABELLED_CSV, NEW_CSV * 2 + "0.5,high,0.1\n", "Line 803 has “high”"),
        (LABELLED_CSV, NEW_CSV + "inf,0,0\n", "infinite"),
        (CAMERA[0].replace("S,", "N,"), CAMERA[1], "must be from 2"),
    ],
    ids=lambda it: it[:20],
)
def test_a_refusal_names_its_cause(labelled, new, cause):
    with pytest.raises(Unreadable, match=cause):
        read(labelled, new)


def test_one_row_that_does_not_add_up_is_named():
    with pytest.raises(Unanswered, match=r"line 402 of the new file add up to 1\.5"):
        read(LABELLED_CSV, NEW_CSV + "0.5,0.5,0.5\n")


@pytest.mark.parametrize("cases", [CHUNK - 1, CHUNK, CHUNK + 1])
def test_a_line_of_totals_is_no_case_wherever_the_file_ends(cases):
    chosen = np.arange(cases) % len(TRUTH)
    labelled = as_csv("label,cat,dog,fox", CLASSES[chosen], LABELLED[chosen])

    assert holds(read(labelled + "Total,166,167,166\n", NEW_CSV), TRUTH[chosen], LABELLED[chosen])


def test_blank_rows_between_cases_are_left_out_cases_and_those_at_the_end_are_not():
    def with_blanks(text, blank):
        lines = text.splitlines(keepends=True)
        return "".join([*lines[:5], blank * 3, "\n", *lines[5:], blank * 7])

    reading = read(with_blanks(LABELLED_CSV, ",,,\n"), with_blanks(NEW_CSV, ",,\n"))
    assert holds(reading)
    assert reading.left_out == (3, 3)
    assert "Lines of the new file that were skipped because they are empty: 8." in reading.notes


@pytest.mark.parametrize("new", [NEW_CSV.replace("\n", "\n,,\n"), NEW_CSV + ",,\nTotal,1,1\n"])
def test_blank_rows_that_only_make_room_are_no_cases(new):
    assert read(LABELLED_CSV, new).left_out == (0, 0)

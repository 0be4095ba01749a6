"""Cases that are given to the page for a classifier, and are read in another process."""

import csv
from base64 import b64decode
from io import BytesIO

import baserate
import numpy as np
import psutil
import pytest

from app.estimate import process
from app.estimate.reading import predictions
from tests.markup import Page
from tests.scored import (
    LABELLED,
    LABELLED_CSV,
    NAMES,
    NEW_CSV,
    TRUTH,
    UNLABELLED,
    as_csv,
    camera,
    sample,
)
from tests.support import everything_stored

pytestmark = pytest.mark.slow

EXPECTED = baserate.estimate(NAMES[TRUTH], LABELLED, UNLABELLED)
SHARES = [f"{share:.1%}" for share in EXPECTED.shares.values()]
PAIRS = "actual,predicted\n" + "cat,cat\n" * 30 + "cat,dog\n" * 10 + "dog,dog\n" * 20


@pytest.fixture
def send(app):
    def send(labelled=None, new=None, **form):
        files = {"labelled": labelled, "new": new}
        data = {name: (BytesIO(text.encode()), "a.csv") for name, text in files.items() if text}
        return app.test_client().post("/estimate/files", data=data | form)

    return send


def shares(page):
    return [it.text for it in page.select("#shares b")]


def cells(page, name):
    return [each["value"] for each in page.select(f"#numbers [name={name}]")]


def test_scores_get_the_librarys_result_beside_the_hard_labels_with_nothing_stored(send, db):
    before, reply = everything_stored(db), send(LABELLED_CSV, NEW_CSV)
    page = Page(reply)
    assert shares(page) == SHARES
    hard = baserate.estimate(TRUTH, LABELLED.argmax(1), UNLABELLED.argmax(1)).shares[0]
    assert page.select("#both td")[1].text.split()[0] == f"{hard:.1%}"
    assert "agree, apart from chance" in page.words("#hard-labels")
    assert (
        len(page.select("#calibration circle")) - 2 == len(page.select("#calibration tbody tr")) > 4
    )
    assert "Saerens, M." in page.words("#methods")
    assert ("Set-Cookie" in reply.headers, everything_stored(db)) == (False, before)
    table = b64decode(page.select_one("#save-table")["href"].partition(",")[2]).decode("utf-8-sig")
    row = next(csv.DictReader(table.splitlines()))
    assert float(row["corrected_share"]) == pytest.approx(EXPECTED.shares["cat"], abs=1e-4)


def test_pasted_scores_give_the_same(send):
    assert shares(Page(send(matrix=LABELLED_CSV, reports=NEW_CSV))) == SHARES
    assert shares(Page(send(LABELLED_CSV, reports=NEW_CSV))) == SHARES
    assert shares(Page(send(LABELLED_CSV, reports="p_cat,p_dog,p_fox\n0.9,0.05,0.05")))


@pytest.mark.own_language  # the example has its own names
def test_the_example_with_scores_finds_its_fifth_of_spam(student):
    page = student.open(student.open("/estimate/classifier").select_one("#example-scores")["href"])
    assert float(shares(page)[1].removesuffix("%")) == pytest.approx(20, abs=4)


def test_the_corrected_probabilities_can_be_saved(send):
    reply = send(LABELLED_CSV, NEW_CSV, save="probabilities")
    saved = np.loadtxt(BytesIO(reply.data), delimiter=",", skiprows=1)
    assert reply.mimetype == "text/csv"
    assert saved[:, 1:] == pytest.approx(EXPECTED.probabilities, abs=1e-3)


def test_a_drift_is_reported_and_a_disagreement_is_explained(send):
    random = np.random.default_rng(0)
    truth, labelled = sample(random, (0.5, 0.5), 6000)
    lower = sample(random, (0.2, 0.8), 6000)[1][:, 1] * 0.52
    page = Page(send(as_csv("y,score", truth, labelled[:, 1]), as_csv("score", lower)))
    assert "The data contradict the classifier" in page.words("#fit.banner")
    assert "disagree about “0” and “1”" in page.words("#hard-labels")


def test_counts_on_one_side_go_with_cases_on_the_other(send):
    page = Page(send(PAIRS + "cat,\n", reports="dog 7\ncat 3"))
    assert (cells(page, "count"), cells(page, "new")) == (["30", "10", "0", "20"], ["3", "7"])
    assert cells(page, "left_out_labelled") == ["1"]
    page = Page(send(new="pred\ncat\ndog\ndog", matrix=",dog,cat\ndog,8,2\ncat,1,9", rows="states"))
    assert (cells(page, "name"), cells(page, "new")) == (["dog", "cat"], ["2", "1"])
    assert "other side has only counts" in Page(send(LABELLED_CSV, reports="3 4 5")).words(
        "#note-matrix"
    )


@pytest.mark.parametrize("matrix", ["[[8 2]\n [1 9]]", ",cat,dog\ncat,8,2\ndog,1,9\n"])
@pytest.mark.parametrize(
    "new", ["cat    3\ndog    7\nName: count, dtype: int64", "pred\n" + "cat\n" * 3 + "dog\n" * 7]
)
def test_counts_in_a_file_are_read_as_they_are_in_a_paste(send, matrix, new):
    page = Page(send(matrix, new, rows="states"))
    assert (cells(page, "count"), cells(page, "new")) == (["8", "2", "1", "9"], ["3", "7"])


def test_the_new_files_column_follows_a_change_in_the_labelled_files(send):
    truth, *scores = camera()
    labelled, new = ((it, it**2) for it in scores)
    files = as_csv("y,score,score_v2", truth, *labelled), as_csv("score,score_v2", *new)

    name = Page(send(*files)).select("#questions .open input")[0]["name"]

    def choosing(value, answers):
        page = Page(send(*files, **answers | {name: value}))
        option = page.select("#questions select[name^=answer] [selected]")[-1]
        return option.text.split()[1], {option.parent["name"]: option["value"]}

    heading, answers = choosing("2", {})
    assert (heading, choosing("3", answers)[0]) == ("score", "score_v2")


def test_one_side_alone_is_not_at_fault(send):
    for page, wanted in ((Page(send(LABELLED_CSV)), "new"), (Page(send(new=NEW_CSV)), "labelled")):
        assert (page.words("#next-step"), page.words(".note")) == (
            f"Now give the {wanted} cases too.",
            "",
        )


def test_the_page_has_limits(send, monkeypatch):
    too_long = send(PAIRS, "pred\ncat" + "\n" * (predictions.MAX_LINES + 2))
    assert "too many lines" in Page(too_long).words("#note-reports")
    classes = "".join(f"c{n},c{n}\n" for n in range(21)) * 2
    assert "There are 21 classes" in Page(send("y,pred\n" + classes, "pred\nc1\nc2")).words(
        "#note-matrix"
    )
    monkeypatch.setattr(process, "SECONDS", 0.001)
    assert "not read within" in Page(send(PAIRS, PAIRS)).words("#note-matrix")


def test_a_million_rows_take_almost_none_of_the_servers_own_time(send):
    labelled = "actual,predicted\n" + "a,a\na,b\nb,b\nb,b\n" * 250_000
    before = psutil.Process().cpu_times()
    reply = send(labelled, "pred\na\nb\nb\n")
    after = psutil.Process().cpu_times()
    assert cells(Page(reply), "count") == ["250000", "250000", "0", "500000"]
    assert after.user - before.user < after.children_user - before.children_user

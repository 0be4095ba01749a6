"""`baserate estimate`."""

import csv
import json
import subprocess
import sys

import baserate
import numpy as np
import pytest
from click.testing import CliRunner

from app.cli import main, progress
from tests.scored import LABELLED, LABELLED_CSV, NAMES, NEW_CSV, TRUTH, UNLABELLED, as_csv

EXPECTED = baserate.estimate(NAMES[TRUTH], LABELLED, UNLABELLED)
LOGITS = (
    as_csv("actual,cat,dog,fox", NAMES[TRUTH], np.log(LABELLED) + 3),
    as_csv("cat,dog,fox", np.log(UNLABELLED)),
)


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*options, files=(LABELLED_CSV, NEW_CSV)):
        for name, text in zip(("old.csv", "new.csv"), files, strict=True):
            (tmp_path / name).write_text(text)
        return CliRunner().invoke(main, ["estimate", "old.csv", "new.csv", *options])

    return run


def has_the_expected_shares(result):
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)["shares"] == pytest.approx(
        [*EXPECTED.shares.values()], abs=1e-4
    )


def test_it_prints_what_the_library_gives_and_says_how_it_read_the_files(run):
    result = run()
    assert result.stdout == f"{EXPECTED}\n"
    assert "Predictions in the labelled file: Scores in columns 2 to 4" in result.stderr
    assert "?" not in result.stderr
    reply = json.loads(run("--json").stdout)
    assert np.array(reply["share_intervals"]) == pytest.approx(
        np.array([*EXPECTED.share_intervals.values()]), abs=1e-4
    )
    assert (reply["states"], reply["uses_scores"]) == (list(NAMES), True)
    assert reply["methods"] == EXPECTED.methods


def test_predicted_classes_give_what_the_api_gives(run, app):
    labelled = "y_true,y_pred\n" + "a,a\n" * 8 + "a,b\n" * 2 + "b,a\n" + "b,b\n" * 9
    reply = json.loads(run("--json", "--level", "90", files=(labelled, "pred\na\nb\nb\n")).stdout)
    form = {"matrix": ",a,b\na,8,2\nb,1,9", "rows": "states", "reports": "1 2", "level": 90}
    assert reply | {"notes": 0} == app.test_client().post("/api/estimate", data=form).json | {
        "notes": 0
    }


@pytest.mark.parametrize(
    "options",
    [
        ("--truth", "kind", "--prediction", "b_*"),
        ("--truth", "1", "--prediction", "b_cat,b_dog", "--prediction", "b_fox"),
        ("--truth", "KIND", "--prediction", "5,6,7", "--new-prediction", "4,5,6"),
    ],
)
def test_options_name_the_columns(run, options):
    heading = "a_cat,a_dog,a_fox,b_cat,b_dog,b_fox"
    files = (
        as_csv(f"kind,{heading}", NAMES[TRUTH], LABELLED[::-1], LABELLED),
        as_csv(heading, UNLABELLED[:, ::-1], UNLABELLED),
    )
    assert "- Scores in columns 5 to 7" in run(files=files).stderr
    assert has_the_expected_shares(run("--json", *options, files=files))


def test_logits_are_asked_about_unless_an_option_answers(run):
    asked = run("--json", files=LOGITS)
    assert (asked.exit_code, asked.stdout) == (1, "")
    assert "- They are logits" in asked.stderr
    assert has_the_expected_shares(run("--json", "--logits", files=LOGITS))
    assert has_the_expected_shares(run("--json", "--answer", "softmax", files=LOGITS))


def test_the_corrected_probabilities_keep_their_lines_and_replace_no_file(run, tmp_path):
    first, *rest = NEW_CSV.splitlines(keepends=True)
    run("--probabilities", "out.csv", files=(LABELLED_CSV, "".join([first, "NA,NA,NA\n", *rest])))
    heading, *rows = csv.reader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines())
    assert (heading[:2], rows[0][0]) == (["line", "probability of cat"], "3")
    assert np.array(rows, float)[:, 1:] == pytest.approx(EXPECTED.probabilities, abs=1e-3)
    assert "exists already" in run("--probabilities", "new.csv").stderr
    assert (tmp_path / "new.csv").read_text() == NEW_CSV


@pytest.mark.parametrize(
    ("options", "files", "cause"),
    [
        (["--truth", "y"], (LABELLED_CSV, NEW_CSV), "old.csv: No column of the labelled file"),
        ([], (LABELLED_CSV, NEW_CSV + "0.1,oops,0.2\n"), "new.csv: Line 402 has “oops”"),
        ([], (LABELLED_CSV, "PK\x03\x04"), "new.csv: This workbook cannot be read"),
        ([], ("y,pred\na,a\nb,b\na,a\n", "pred\na\nb\nc\n"), "No labelled case is truly “c”"),
        (["--probabilities", "x"], ("y,pred\na,a\nb,b\na,a\n", "pred\na\nb\n"), "needs scores"),
    ],
)
def test_a_refusal_names_its_file_and_its_cause(run, options, files, cause):
    result = run(*options, files=files)
    assert (result.exit_code, result.stdout) == (1, "")
    assert cause in result.stderr


def test_only_a_file_that_takes_long_shows_progress(run, monkeypatch):
    monkeypatch.setattr(progress, "PAUSE", 3600)
    assert "Reading" not in run().stderr
    monkeypatch.setattr(progress, "PAUSE", 0)
    result = run("--json")
    assert "Reading old.csv: " in result.stderr
    assert has_the_expected_shares(result)


@pytest.mark.slow
def test_it_reads_a_pipe_and_loads_no_flask(tmp_path):
    (tmp_path / "old.csv").write_text(LABELLED_CSV)
    command = [
        sys.executable,
        "-X",
        "importtime",
        "-m",
        "app",
        "estimate",
        tmp_path / "old.csv",
        "-",
    ]
    done = subprocess.run(command, input=NEW_CSV, capture_output=True, text=True, check=True)
    assert done.stdout == f"{EXPECTED}\n"
    assert ("numpy" in done.stderr, "flask" in done.stderr) == (True, False)


@pytest.mark.parametrize("level", [80, 0.8, 99.9, 0.999])
def test_the_command_and_python_take_a_level_as_a_percent_or_as_a_share(run, level):
    printed = run("--level", str(level)).stdout
    assert printed == f"{baserate.estimate(NAMES[TRUTH], LABELLED, UNLABELLED, level=level)}\n"
    assert ("80% interval" if level in (80, 0.8) else "99.9% interval") in printed


@pytest.mark.parametrize("level", ["0.05", "1", "5", "100", "nan"])
def test_another_level_is_refused_with_the_range(run, level):
    assert "from 50 to 99.9, or from 0.5 to 0.999" in run("--level", level).stderr

"""The real classifier, and the notebook that repeats its numbers."""

import re
import sys

import nbformat
import pytest
from nbclient import NotebookClient

from app.learn.labs.scores import model
from app.learn.labs.scores.fitting import score_digits


@pytest.mark.slow
def test_the_whole_scores_come_closest_at_the_first_mix_and_at_most_others():
    batches = score_digits().batches
    closest = {nines: min(it.estimates, key=it.error) for nines, it in batches.items()}
    assert closest[60] == model.WHOLE_SCORES
    assert list(closest.values()).count(model.WHOLE_SCORES) >= 7
    for nines, batch in batches.items():
        assert (batch.truth[9], sum(batch.truth)) == pytest.approx((nines / 100, 1))
        assert sum(image.digit == 9 for image in batch.images) == nines // 10


@pytest.mark.slow
def test_the_notebook_runs_and_gives_the_numbers_on_screen(lab, tmp_path, monkeypatch):
    student = lab("scores", "notebook")
    link = student.enter("nines=30").page.select_one("#leads-to")["href"]
    notebook = nbformat.reads(student.browser.client.get(link).text, 4)
    nbformat.validate(notebook)
    monkeypatch.setenv("PATH", sys.exec_prefix + "/bin", prepend=":")
    NotebookClient(notebook, timeout=120, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    printed = "".join(output.get("text", "") for output in outputs)

    for method, name in (("counting", "plain"), ("labels", "corrected"), ("scores", "calibrated")):
        found = re.search(
            r"nines is (\S+), .* error is (\S+%)", student.enter(f"method={method}").picture
        )
        assert re.search(rf"{name} \w+: nines {found[1]}, error {found[2]}", printed)
    (table,) = (output["data"]["text/html"] for output in outputs if "data" in output)
    assert student.screen.row("digit 9").split(maxsplit=2)[2] in table

    student.go("stepped")
    assert f"guesses: 50.00% {student.enter('steps=1').row('step 1')}" in printed
    assert (
        f"confidence 2: {re.search(r'EM ends at [0-9.]+%', student.go('cure').picture)[0]}"
        in printed
    )
    assert student.go("fewest-rare").row("flag scores of 6 and above") == "30% 1% 89"
    assert "cut-off 6: a = 30%, b = 1%, mistakes: 710 at t = 50%, 89 at t = 5%" in printed


def test_a_notebook_for_a_mix_that_the_lab_does_not_have_is_refused(student):
    assert student.open("/labs/scores.ipynb?nines=print(1)").status == 400

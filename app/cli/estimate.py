"""The command that estimates a mix of classes from two files."""

import csv
import io
import json
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import IO

import click

from app.cli.progress import Progress
from app.engine.entries import Invalid
from app.estimate import count_grid, outputs
from app.estimate.classifier_report import ClassifierReport
from app.estimate.reading.count_table import LABELLED, NEW, Reading
from app.estimate.reading.predictions.reading import Given, ScoreReading, read_files
from app.estimate.reading.questions import Question, Questions, Unanswered
from app.estimate.report import DEFAULT_LEVEL, level_as_share
from app.estimate.score_report import report_on
from app.estimation.bootstrap import DEFAULT_SEED
from app.parsing.characters import printable

LONGEST_CELL = 2**31 - 1  # a column may hold whole documents
_FILE = click.Path(exists=True, dir_okay=False, allow_dash=True, path_type=Path)


@click.command(
    epilog="A COLUMN is a heading, a number from 1, or a pattern such as 'p_*'. Columns with usual "
    "headings are found without these options."
)
@click.argument("labelled", type=_FILE)
@click.argument("new", type=_FILE)
@click.option("--truth", default="", metavar="COLUMN", help="The true classes, in LABELLED.")
@click.option(
    "--prediction",
    "predictions",
    multiple=True,
    metavar="COLUMN",
    help="The predicted classes, or the scores. Repeat it, or use commas, for several columns.",
)
@click.option(
    "--new-prediction",
    "new_predictions",
    multiple=True,
    metavar="COLUMN",
    help="The same for NEW, if its columns differ.",
)
@click.option("--positive", default="", metavar="CLASS", help="The class that one score is for.")
@click.option("--logits", "are_logits", is_flag=True, help="The scores are logits.")
@click.option(
    "--answer",
    "answers",
    multiple=True,
    metavar="WORDS",
    help="Answer a question about the files with the choice that has these words.",
)
@click.option(
    "--level",
    default=DEFAULT_LEVEL,
    type=lambda text: level_as_share(float(text)),
    metavar="NUMBER",
    show_default=True,
    help="The confidence level of the intervals, such as 90 or 0.9.",
)
@click.option("--seed", default=DEFAULT_SEED, type=click.IntRange(0, 10**9), show_default=True)
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
@click.option(
    "--probabilities",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Save the new cases' corrected probabilities in this new CSV file.",
)
def estimate(
    labelled: Path,
    new: Path,
    truth: str,
    predictions: Sequence[str],
    new_predictions: Sequence[str],
    positive: str,
    are_logits: bool,
    answers: Sequence[str],
    level: float,
    seed: int,
    as_json: bool,
    probabilities: Path | None,
) -> None:
    """Estimate the mix of classes among the cases in NEW.

    LABELLED has a row for each case whose true class you know, with the classifier's prediction or
    scores. NEW has the classifier's output on each new case.
    """
    if probabilities and probabilities.exists():
        raise click.ClickException(f"{probabilities} exists already. Choose another name.")
    given = Given(truth, predictions, new_predictions, positive, are_logits)
    reading, questions = _read({LABELLED: labelled, NEW: new}, given, answers)
    report = _report(reading, level, seed)
    if probabilities:
        _save(probabilities, reading, report)
    notes = [*map(_as_note, questions), *reading.notes]
    if as_json:
        click.echo(json.dumps(outputs.as_json(report, notes), indent=2))
    else:
        click.echo(printable("\n  ".join(["How the files were read:", *notes])) + "\n", err=True)
        click.echo(outputs.as_text(report))


def _as_note(question: Question) -> str:
    subject = question.subject or f"Answer that was used for “{question.text}”"
    return f"{subject}: {question.options[question.chosen or 0]}"


def _read(
    paths: dict[str, Path], given: Given, answers: Sequence[str]
) -> tuple[Reading | ScoreReading, list[Question]]:
    def answer(question: Question) -> int | None:
        if question.chosen is not None:
            return question.chosen
        progress.interrupt()
        return _answer(question, answers)

    csv.field_size_limit(LONGEST_CELL)
    questions = Questions(answer_now=answer)
    with Progress() as progress:
        files = {
            entry: progress.following(_opened(path), path.name) for entry, path in paths.items()
        }
        reading = read_files(files, questions, given)
    if isinstance(reading, ScoreReading) or not reading.error:
        return reading, questions.asked
    if not isinstance(reading.error, Unanswered):
        raise click.ClickException(printable(f"{paths[reading.entry]}: {reading.error}"))
    question = next(it for it in questions.asked if it.chosen is None)
    lines = [
        question.text,
        *(f"  - {option}" for option in question.options),
        "With --answer, give some words that are in the right choice and in no other. Or see "
        "--help for the options that name columns.",
        f"If no choice is right: {question.way_round or 'Give each file a row for each case.'}",
    ]
    raise click.ClickException(printable("\n".join(lines)))


def _opened(path: Path) -> IO[bytes]:
    try:
        file: IO[bytes] = click.get_current_context().with_resource(click.open_file(path, "rb"))
        return file if file.seekable() else io.BytesIO(file.read())  # a pipe cannot be read twice
    except OSError as error:
        raise click.ClickException(f"Cannot read {path}: {error.strerror}.") from error


def _answer(question: Question, answers: Sequence[str]) -> int | None:
    for words in answers:
        found = [n for n, it in enumerate(question.options) if words.casefold() in it.casefold()]
        if len(found) == 1:
            return found[0]
    if not sys.stdin.isatty():
        return None
    options = (f"  [{n}] {option}" for n, option in enumerate(question.options, 1))
    click.echo(printable("\n".join([question.text, *options])), err=True)
    return (
        int(click.prompt("Your choice", type=click.IntRange(1, len(question.options)), err=True))
        - 1
    )


def _report(reading: Reading | ScoreReading, level: float, seed: int) -> ClassifierReport:
    if isinstance(reading, ScoreReading):
        return report_on(reading.names, reading.scores, level, seed, reading.left_out)
    try:
        report = count_grid.read_report(reading.table or count_grid.EMPTY, {})
    except Invalid as invalid:
        raise click.ClickException(next(iter(invalid.errors.values()))) from invalid
    return replace(report, estimate=replace(report.estimate, level=level, seed=seed))


def _save(path: Path, reading: Reading | ScoreReading, report: ClassifierReport) -> None:
    if not (isinstance(reading, ScoreReading) and report.uses_scores):
        raise click.ClickException(
            "--probabilities needs scores that tell the classes apart, in both files."
        )
    corrected = reading.scores.corrected(report.mix)
    try:
        with path.open("xb") as file:
            file.writelines(outputs.probabilities_csv(reading.names, reading.lines, corrected))
    except OSError as error:
        raise click.ClickException(f"Cannot write {path}: {error.strerror}.") from error

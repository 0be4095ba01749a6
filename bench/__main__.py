"""Measure the workshop. docs/performance.md describes each part."""

import json
import os
from pathlib import Path

import click

from app.learn.labs import LABS
from bench import (
    beside_quapy,
    browser,
    costs,
    course,
    coverage,
    lecture,
    neighbours,
    phone,
    previews,
    uploads,
)
from bench.edits import STEPS
from bench.routes import table


def report(row: dict[str, object]) -> None:
    click.echo(json.dumps(row))


@click.group(invoke_without_command=True, help=__doc__)
@click.pass_context
def main(context: click.Context) -> None:
    if not context.invoked_subcommand:
        for part in main.commands.values():
            context.invoke(part)
        context.invoke(class_, students=500, seconds=15, labs=True)


@main.command()
def peers() -> None:
    """Bytes, readiness and click time, beside Shiny and Streamlit."""
    for row in browser.measure():
        report(row)


@main.command("phone")
def phone_() -> None:
    """The next beat, the next page and a drag, on a slow network."""
    for row in phone.measure():
        report(row)


@main.command("class")
@click.option("--students", default=1000, type=click.IntRange(1, 1000), show_default=True)
@click.option("--workers", type=click.IntRange(1, 8), help="By default, the server chooses.")
@click.option("--seconds", default=20, type=click.IntRange(5, 120), help="On each page.")
@click.option("--labs", is_flag=True, help="Work through the labs, not the five steps.")
@click.option("--postgres", is_flag=True, help="Use two servers. Run it by scripts/with-postgres.")
def class_(students: int, workers: int | None, seconds: int, labs: bool, postgres: bool) -> None:
    """A paced lecture in a course with 20 assignments, with dashboard and projector open."""
    url = os.environ.get("TEST_DATABASE_URL", "") if postgres else ""
    if postgres and not url:
        raise click.UsageError("Run scripts/with-postgres scripts/bench class --postgres.")
    report(lecture.measure(students, workers, list(LABS) if labs else STEPS, seconds, url))


@main.command("neighbours")
@click.option("--students", default=500, type=click.IntRange(1, 1000), show_default=True)
def neighbours_(students: int) -> None:
    """A class at work while others paste, export, upload and delete."""
    for row in neighbours.measure(students):
        report(row)


@main.command("course")
@click.option("--size", default=1000, type=click.IntRange(2, 1000), show_default=True)
@click.option("--students", default=500, type=click.IntRange(1, 1000), help="At work meanwhile.")
def course_(size: int, students: int) -> None:
    """The gradebook, the report and an edit, in a course with 20 assignments."""
    for row in course.measure(size, students):
        report(row)


@main.command("costs")
def costs_() -> None:
    """An edit beside a bare route."""
    for row in costs.measure():
        report(row)


@main.command("routes")
@click.option("--only", default="", help="Run only the rows whose name has this text.")
@click.option("--keep", type=Path, help="A folder that keeps the stored courses for the next run.")
def routes_(only: str, keep: Path | None) -> None:
    """Every route and command, at its usual size and at ten times that."""
    for row in table.measure(only, keep):
        report(row)


@main.command("previews")
def previews_() -> None:
    """A drag's previews on an idle server."""
    for row in previews.measure():
        report(row)


@main.command("uploads")
def uploads_() -> None:
    """Files of a million predictions."""
    for row in uploads.measure():
        report(row)


@main.command("coverage")
@click.option("--studies", default=2000, type=click.IntRange(10, 100_000), show_default=True)
def coverage_(studies: int) -> None:
    """How often the estimate's intervals hold the truth, by simulation."""
    for row in coverage.measure(studies):
        report(row)


@main.command("quapy")
@click.option("--only", type=click.Choice(list(beside_quapy.PARTS)), help="Run one part of it.")
def quapy_(only: str | None) -> None:
    """The estimate from scores beside QuaPy: error, coverage, misfit and time."""
    for part in [only] if only else beside_quapy.PARTS:
        for row in beside_quapy.PARTS[part]():
            report(row)


main()

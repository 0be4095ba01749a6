"""The commands that look after the database."""

from pathlib import Path

import click

from app.cli.options import data_dir_option, database
from app.config import Settings
from app.db import maintenance, sqlite_file

LOG_TIMEOUT = 10  # seconds


@click.command()
@click.option(
    "--days",
    default=180,
    show_default=True,
    type=click.IntRange(0, 36500),
    help="How long a visitor, or an empty course's instructor, must have been away.",
)
@data_dir_option
def prune(days: int, data_dir: Path | None) -> None:
    """Delete old anonymous work, and old courses that are empty and were never prepared."""
    from app.courses.queries.pruning import prune_courses  # it loads every page, unlike a backup

    with database(Settings.read(data_dir), must_exist=True) as db:
        db.prepare()
        click.echo(f"Unused courses that were deleted: {prune_courses(db, days)}")
        click.echo(f"Visitors whose work was deleted: {maintenance.prune(db, days)}")
        if not db.wait_for_truncation(LOG_TIMEOUT):
            click.echo(
                "Another program is using the database, so its log still holds the deleted work. "
                "Run this command again when that program has finished."
            )


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@data_dir_option
def backup(file: Path, data_dir: Path | None) -> None:
    """Copy the database to FILE, even while the server runs."""
    with database(Settings.read(data_dir), must_exist=True) as db:
        if not db.file:
            raise click.ClickException("DATABASE_URL is set. Back PostgreSQL up with pg_dump.")
        sqlite_file.require_whole(db.file)
        try:
            maintenance.back_up(db, file)
        except OSError as error:
            raise click.ClickException(f"Cannot write {file}: {error.strerror}.") from error
    click.echo(f"Backed up to {file}")

"""The commands that serve the workshop and look after its database."""

import secrets
from dataclasses import replace
from pathlib import Path

import click

from app.cli.options import data_dir_option, database, public_url_option, read_settings
from app.config import Settings
from app.courses.codes import read_code
from app.courses.lti.instructions import EXAMPLE_ROOT
from app.courses.queries import courses, staff
from app.courses.queries.pruning import prune_courses
from app.db import maintenance, sqlite_file
from app.engine.edit import Refused
from app.server import serve as serving

LOG_TIMEOUT = 10  # seconds


@click.command(
    epilog="Set BASERATE_PASSWORD to restrict who may create courses, "
    "and DATABASE_URL to use PostgreSQL."
)
@click.option(
    "--host",
    default="127.0.0.1",
    show_default=True,
    help="Address to listen on. 0.0.0.0 lets a class in.",
)
@click.option("--port", default=8000, show_default=True, type=click.IntRange(0, 65535))
@data_dir_option
@public_url_option
@click.option(
    "--proxies",
    default=0,
    type=click.IntRange(0, 8),
    help="Proxies in front, whose X-Forwarded headers are trusted.  [default: 0]",
)
@click.option(
    "--workers",
    default=serving.usual_workers,
    type=click.IntRange(1, 64),
    help=f"Server processes.  [default: the cores plus one, up to {serving.MOST_USUAL_WORKERS}]",
)
def serve(
    host: str, port: int, data_dir: Path | None, public_url: str | None, proxies: int, workers: int
) -> None:
    """Serve the workshop until Ctrl+C."""
    settings = read_settings(data_dir, public_url, proxies)
    try:
        lock = serving.reserve(host, port)
    except serving.CannotListen as error:
        raise click.ClickException(str(error)) from error
    with lock:
        with database(settings) as db:
            key = db.prepare()  # migrate once, and fail here in one line, before any worker starts
        address, port = lock.getsockname()[:2]
        serving.run(replace(settings, listening=address, port=port), key, workers)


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
@click.argument("code")
@public_url_option
@data_dir_option
def owner(code: str, public_url: str | None, data_dir: Path | None) -> None:
    """Add an owner to the course with this join code, and print their link.

    Every student knows the code, so make sure that you know who is asking.
    """
    settings, key = read_settings(data_dir, public_url), secrets.token_urlsafe(16)
    with database(settings, must_exist=True) as db:
        db.prepare()
        try:
            if not (course := courses.with_code(db, read_code(code))):
                raise click.ClickException("No course has that join code.")
            member = staff.add_owner(db, course.id, key)
        except Refused as cause:
            raise click.ClickException(str(cause)) from cause
    click.echo(f"This link opens “{course.title}” as a new owner, called “{member.name}”:")
    click.echo(f"{settings.public_url or EXAMPLE_ROOT}/teach/open#{key}")
    click.echo("Earlier links still work. An owner can end them under Settings.")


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

"""The command that rescues a course whose owners have lost their links."""

import secrets
from pathlib import Path

import click

from app.cli.options import data_dir_option, database, public_url_option, read_settings
from app.courses.codes import read_code
from app.courses.lti.instructions import EXAMPLE_ROOT
from app.courses.queries import courses, staff
from app.engine.edit import Refused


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

"""What the commands share: their options, and the database that those name."""

import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

import click

from app.config import Settings
from app.db.database import Database, Unavailable

REPLY_TIMEOUT = 60  # seconds. Pruning reads a whole table, and no student is waiting for it.
FULL_BELOW = 256 * 1024  # free bytes

data_dir_option = click.option(
    "--data-dir",
    type=click.Path(file_okay=False, path_type=Path),
    help="Folder for the SQLite database.  [default: your user data folder]",
)
public_url_option = click.option(
    "--public-url", metavar="URL", help="The address that students are given."
)


def read_settings(data_dir: Path | None, public_url: str | None, proxies: int = 0) -> Settings:
    try:
        return Settings.read(data_dir, public_url, proxies)
    except ValueError as error:
        raise click.BadParameter(str(error), param_hint="--public-url") from error


@contextmanager
def database(settings: Settings, must_exist: bool = False) -> Iterator[Database]:
    place = "at DATABASE_URL" if settings.database_url else f"in {settings.data_dir}"
    try:
        with closing(Database(settings.data_dir, settings.database_url, REPLY_TIMEOUT)) as db:
            if must_exist and db.file and not db.file.exists():
                raise click.ClickException(f"There is no database {place}.")
            yield db
    except (OSError, Unavailable) as error:
        message = f"Cannot use the database {place}: {error}."
        if not settings.database_url and _is_full(settings.data_dir):
            message += " Its disk is full. Make some room there, and run this command again."
        raise click.ClickException(message) from error


def _is_full(folder: Path) -> bool:
    """SQLite often calls a full disk only an I/O error."""
    with suppress(OSError):
        return shutil.disk_usage(folder).free < FULL_BELOW
    return False

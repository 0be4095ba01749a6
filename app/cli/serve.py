"""The command that serves the workshop."""

from dataclasses import replace
from importlib import import_module
from pathlib import Path

import click

from app.cli.options import data_dir_option, database, public_url_option, read_settings
from app.courses import lti
from app.courses.lti.queries import platforms
from app.server import serve as serving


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
            if platforms.registered(db) and lti.is_installed():
                import_module("app.courses.lti.tokens")  # or each worker's first launch would wait
        address, port = lock.getsockname()[:2]
        serving.run(replace(settings, listening=address, port=port), key, workers)

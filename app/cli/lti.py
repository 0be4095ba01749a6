"""The commands with which the server's operator registers learning platforms."""

from collections.abc import Callable
from pathlib import Path

import click

from app.cli.options import data_dir_option, database, public_url_option, read_settings
from app.config import Settings
from app.courses.lti import NOT_INSTALLED, is_installed
from app.courses.lti.instructions import EXAMPLE_ROOT, instructions
from app.courses.lti.platforms import Platform, read_url
from app.courses.lti.queries import platforms

Command = Callable[..., None]


def _read_id(text: str) -> str:
    if not text.strip() or not text.isprintable():
        raise ValueError("it cannot be empty, or hold a line break")
    return text.strip()


def _option(
    name: str,
    read: Callable[[str], str],
    help: str,
    *,
    multiple: bool = False,
    required: bool = True,
) -> Callable[[Command], Command]:
    metavar = "URL" if read is read_url else "TEXT"
    return click.option(
        name, type=read, metavar=metavar, help=help, multiple=multiple, required=required
    )


@click.group("lti")
def commands() -> None:
    """Register the learning platforms that may launch classes, and receive their scores."""


@commands.command()
@_option("--issuer", _read_id, "The platform's issuer, which Moodle calls its Platform ID.")
@_option("--client-id", _read_id, "The id that the platform gave this tool.")
@_option("--deployment", _read_id, "A deployment id. It can be repeated.", multiple=True)
@_option("--auth-url", read_url, "The platform's address for authentication requests.")
@_option("--token-url", read_url, "The platform's address for access tokens.")
@_option("--keys-url", read_url, "The platform's public key set.")
@_option(
    "--service-url",
    read_url,
    "Another host of the platform that takes scores, such as your school's own Canvas address.",
    multiple=True,
    required=False,
)
@public_url_option
@data_dir_option
def add(
    deployment: tuple[str, ...],
    service_url: tuple[str, ...],
    public_url: str | None,
    data_dir: Path | None,
    **given: str,
) -> None:
    """Register a platform, or add to one that is registered."""
    if not is_installed():
        raise click.ClickException(NOT_INSTALLED)
    if given["issuer"].startswith("http://"):
        try:
            read_url(given["issuer"])
        except ValueError as error:
            raise click.BadParameter(str(error), param_hint="--issuer") from error
    settings = read_settings(data_dir, public_url)
    with database(settings) as db:
        db.prepare()
        new = Platform(deployments=deployment, service_urls=service_url, **given)
        click.echo(f"This platform is registered.\n{_described(platforms.add(db, new))}")
    _print_instructions(settings)


@commands.command("list")
@public_url_option
@data_dir_option
def list_platforms(public_url: str | None, data_dir: Path | None) -> None:
    """Show the registered platforms, and what to paste into Canvas and Moodle."""
    settings = read_settings(data_dir, public_url)
    with database(settings) as db:
        db.prepare()
        described = "\n\n".join(map(_described, platforms.registered(db)))
    click.echo(described or "No platform is registered.")
    _print_instructions(settings)


@commands.command()
@_option("--issuer", _read_id, "The platform's issuer.")
@_option("--client-id", _read_id, "Needed only if the issuer has several.", required=False)
@data_dir_option
def remove(issuer: str, client_id: str | None, data_dir: Path | None) -> None:
    """Refuse a platform's launches, and stop sending it scores. Classes are not touched."""
    with database(Settings.read(data_dir), must_exist=True) as db:
        db.prepare()
        of_issuer = (each for each in platforms.registered(db) if each.issuer == issuer)
        found = [each for each in of_issuer if client_id in (None, each.client_id)]
        if not found:
            raise click.ClickException("No such platform is registered. See “baserate lti list”.")
        if len(found) > 1:
            raise click.ClickException("That issuer has several client ids. Add --client-id.")
        platforms.remove(db, found[0])
    click.echo(f"Removed {issuer}, with the client id {found[0].client_id}.")


def _described(platform: Platform) -> str:
    lines = {
        "Issuer": platform.issuer,
        "Client id": platform.client_id,
        "Deployments": " ".join(platform.deployments),
        "Auth URL": platform.auth_url,
        "Token URL": platform.token_url,
        "Keys URL": platform.keys_url,
        "Service URLs": " ".join(platform.service_urls),
    }
    return "\n".join(f"  {label + ':':20}{text}" for label, text in lines.items() if text)


def _print_instructions(settings: Settings) -> None:
    click.echo(f"\n{instructions(settings.public_url or EXAMPLE_ROOT)}")
    if not settings.public_url:
        click.echo(f"\nPut this server's address in place of {EXAMPLE_ROOT}, or add --public-url.")

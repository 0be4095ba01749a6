"""The baserate command."""

from pkgutil import resolve_name

import click

_COMMANDS = {
    "backup": "app.cli.commands:backup",
    "estimate": "app.cli.estimate:estimate",
    "lti": "app.cli.lti:commands",
    "owner": "app.cli.commands:owner",
    "prune": "app.cli.commands:prune",
    "serve": "app.cli.commands:serve",
}


class _Commands(click.Group):
    """Each is imported when it is called, so that an estimate does not wait for the web server."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return resolve_name(_COMMANDS[cmd_name]) if cmd_name in _COMMANDS else None


@click.group(cls=_Commands)
@click.version_option(package_name="base-rate-workshop")
def main() -> None:
    """Base Rate Workshop: an interactive lesson on label shift."""

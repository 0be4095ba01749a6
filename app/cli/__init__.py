"""The baserate command."""

from pkgutil import resolve_name

import click

# Where each is, and its line in the help.
_COMMANDS = {
    "backup": ("commands:backup", "Copy the database to FILE, even while the server runs."),
    "estimate": ("estimate:estimate", "Estimate the mix of classes among the cases in NEW."),
    "lti": (
        "lti:commands",
        "Register the learning platforms that may launch classes, and receive their scores.",
    ),
    "owner": (
        "owner:owner",
        "Add an owner to the course with this join code, and print their link.",
    ),
    "prune": (
        "commands:prune",
        "Delete old anonymous work, and old courses that are empty and were never prepared.",
    ),
    "serve": ("serve:serve", "Serve the workshop until Ctrl+C."),
}


class _Commands(click.Group):
    """Each is imported when it is called, so that an estimate does not wait for the web server."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return resolve_name(f"app.cli.{_COMMANDS[cmd_name][0]}") if cmd_name in _COMMANDS else None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        unloaded = [click.Command(name, help=line) for name, (_, line) in _COMMANDS.items()]
        click.Group(commands=unloaded).format_commands(ctx, formatter)


@click.group(cls=_Commands)
@click.version_option(package_name="base-rate-workshop")
def main() -> None:
    """Base Rate Workshop: an interactive lesson on label shift."""

"""The baserate command."""

from app.cli import lti
from app.cli.commands import main

main.add_command(lti.commands)

__all__ = ["main"]

"""Every command, each time in a new process."""

import resource
import subprocess
import sys
from collections.abc import Iterator

import click

from app.cli import main
from bench import servers
from bench.routes import preparing
from bench.routes.site import Site
from bench.routes.worker import Cost

_DATA = " --data-dir {data}"
_PLATFORM = "--issuer {n} --client-id 1"
_URLS = " ".join(f"--{name}-url https://lms.invalid" for name in ("auth", "token", "keys"))
_ADD = f"lti add {_PLATFORM} --deployment 1 {_URLS}{_DATA}"
# Each row's arguments, and what it must print.
COMMANDS = {
    "--help": ("--help", "Commands:"),
    "--version": ("--version", "version"),
    "serve": ("", ""),
    "backup": ("backup {data}/copy-{n}" + _DATA, "Backed up"),
    "owner": ("owner {code}" + _DATA, "new owner"),
    "prune": ("prune --days 0" + _DATA, "work was deleted: {visitors}"),
    "estimate": ("estimate {data}/predictions {data}/predictions", "class 4"),
    "estimate (scores)": ("estimate {data}/scores {data}/scores", "interval"),
    "lti add": (_ADD, "is registered"),
    "lti list": ("lti list" + _DATA, "Issuer"),
    "lti remove": (f"lti remove {_PLATFORM}{_DATA}", "Removed"),
}


def all_commands(group: click.Group = main, prefix: str = "") -> Iterator[str]:
    for name in group.list_commands(None):
        if isinstance(command := group.get_command(None, name), click.Group):
            yield from all_commands(command, f"{prefix}{name} ")
        else:
            yield prefix + name


def _run(site: Site, line: str, says: str) -> Cost:
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    words = [word.format_map(site.names) for word in line.split()]
    printed = subprocess.check_output(
        [sys.executable, "-m", "app", *words], stderr=subprocess.STDOUT
    )
    assert says.format_map(site.names) in printed.decode(), printed
    return Cost(1000 * (sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before))


def time_command(site: Site, name: str) -> Iterator[Cost]:
    folder = site.settings.data_dir
    site.names |= {"data": folder, "visitors": site.names["last"] + 1}
    for make in (preparing.predictions, preparing.scores) if "estimate" in name else ():
        (folder / make.__name__).write_text(make(site))
    for site.names["n"] in range(1 if name == "prune" else 2):
        if name == "serve":  # until its first reply
            with servers.serve(servers.workshop(folder)) as server:
                yield Cost(1000 * sum(sum(each.cpu_times()[:2]) for each in server.tree()))
            continue
        if name in ("lti list", "lti remove"):
            _run(site, _ADD, "")
        yield _run(site, *COMMANDS[name])

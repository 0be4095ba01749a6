"""How long a drag's previews take on an idle server, in the story and in each lab."""

import asyncio
from collections.abc import Iterator
from random import Random
from tempfile import TemporaryDirectory

import uvloop

from bench.client import Client, Log
from bench.edits import DRAGGED, Page
from bench.hall import percentile
from bench.servers import serve, workshop

PREVIEWS = 300  # in each lab


async def _drag_around(client: Client, id: str) -> None:
    """Each preview follows the last at once, as it does while the pointer keeps moving."""
    page, rng = Page((await client.open("page", f"/{id}")).text), Random(0)
    for number in range(1, 10 * PREVIEWS):
        if len(client.log.times[id]) >= PREVIEWS:
            return
        stops = page.choose_drag(id, rng)
        for stop in stops[:10] if not stops[0].startswith("beat=") else ():
            await client.script(id, f"/{id}?preview", {"preview": stop})
        name, value = stops[-1].split("=", 1)
        form = {"tab": "a", f"edit.{number}.0.{name}": value}
        page.show((await client.script("edit", f"/{id}", form)).text)
        await asyncio.sleep(0.05)


async def _all_labs(port: int, log: Log) -> None:
    client = Client(port, log)
    for id in DRAGGED:
        await _drag_around(client, id)
    client.close()


def measure() -> Iterator[dict[str, object]]:
    with TemporaryDirectory() as folder, serve(workshop(folder)) as server:
        uvloop.run(_all_labs(server.port, log := Log()))
    for id in DRAGGED:
        seconds = [each for _, each in log.times[id]]
        yield {"lab": id, "median_ms": percentile(seconds, 0.5), "p95_ms": percentile(seconds)}
    yield {"errors": len(log.errors)}

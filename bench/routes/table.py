"""The processor time of every route and command, at its usual size and at ten times that."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from urllib.parse import urlsplit

from bench.routes.activities import Walk, walks
from bench.routes.cases import CASES
from bench.routes.commands import COMMANDS, all_commands, time_command
from bench.routes.site import Case, Site, application
from bench.routes.worker import Cost, new_worker

TARGET_MS = 50  # for whatever a student waits for
MOST_GROWTH = 12  # with ten times the data. Timings differ by a fifth from run to run.
_WHO = {
    "operator": r"^baserate|/health",
    "staff": r"/teach|/lti/(keys|pick)|POST /lti/continue",
    "analyst": r"/estimate|/api/",
    "student": "",
}
Samples = dict[str, list[Cost]]  # by label


def _route(method: str, rule: str) -> str:
    return method + " " + re.sub(r"<[^>:]*:", "<", rule)


def _route_of(case: Case) -> str:
    method, address = case.line.split()[:2]
    path = re.sub(r"\{\w+\}", "1" * 12, re.sub(r"\{(n|seed)\}", "1", urlsplit(address).path))
    rule, _ = application().url_map.bind("").match(path, method, return_rule=True)
    return _route(method, rule.rule)


def _rows() -> dict[str, list[Case | str]]:
    """Each row's cases. A route or a command without one ends the run."""
    rows, cases = defaultdict(list), [*walks(), *CASES]
    for case in cases:
        rows[_route_of(case) + (f" ({case.note})" if case.note else "")].append(case)
    rules = application().url_map.iter_rules()
    wanted = {_route(it, rule.rule) for rule in rules for it in rule.methods - {"HEAD", "OPTIONS"}}
    if missing := {*wanted, *all_commands()} - {*map(_route_of, cases), *COMMANDS}:
        raise SystemExit(f"These have no case in bench/routes: {', '.join(sorted(missing))}")
    return rows | {f"baserate {name}": [name] for name in COMMANDS}


def _samples(case: Case | str, scale: int, kept: Path, scratch: Path, is_last: bool) -> Samples:
    site = Site(kept, scratch, scale, 10 if getattr(case, "is_large", False) else scale)
    try:
        if isinstance(case, str):
            return {"": list(time_command(site, case))}
        found, path = defaultdict(list), case.line.split()[1]
        site.rng.seed(f"{case.line} {case.note}")
        with new_worker(site.settings) as worker:
            for label, form in case.steps(site):
                found[f"{path} {label}".strip()].append(site.time(case, worker, form))
        return found
    finally:
        site.close(restore=is_last or not isinstance(case, Walk))


def _warm(samples: Samples) -> dict[str, float]:
    return {label: median(it.reply for it in rest) for label, (_, *rest) in samples.items() if rest}


def _row(name: str, usual: Samples, large: Samples) -> dict[str, object]:
    """A row with several pages or beats gives the worst of them in each column."""
    cold = [{label: max(costs).reply for label, costs in each.items()} for each in (usual, large)]
    warm = [_warm(each) or once for each, once in zip((usual, large), cold, strict=True)]
    later = max(it.later for each in (usual, large) for costs in each.values() for it in costs)
    names = ("usual_ms", "ten_times_ms", "cold_ms", "cold_ten_times_ms")
    row = {it: max(each.values()) for it, each in zip(names, warm + cold, strict=True)}
    growth = max(it / warm[0].get(label, it) for label, it in warm[1].items())
    row |= {"growth": growth, "after_reply_ms": later}
    return {
        "row": name,
        "who": next(who for who, pattern in _WHO.items() if re.search(pattern, name)),
        **{column: round(value, 1) for column, value in row.items()},
        "slowest": max(warm[1], key=warm[1].get),
        "slowest_cold": max(cold[1], key=cold[1].get),
    }


def _misses(row: dict) -> dict[str, float]:
    limits = {it: TARGET_MS for it in row if it.endswith("_ms") and row["who"] == "student"}
    return {
        it: row[it] for it, most in (limits | {"growth": MOST_GROWTH}).items() if row[it] > most
    }


def measure(only: str, keep: Path | None) -> Iterator[dict[str, object]]:
    os.environ |= {"DATABASE_URL": "", "BASERATE_PASSWORD": ""}
    rows = []
    with TemporaryDirectory() as scratch:
        folders = keep or Path(scratch), Path(scratch)
        for name, cases in _rows().items():
            if only in name:
                sizes: dict[int, Samples] = {1: {}, 10: {}}
                for scale, found in sizes.items():
                    for case in cases:
                        found |= _samples(case, scale, *folders, case is cases[-1])
                if sizes[1]:  # some pages have nothing to preview
                    rows.append(_row(name, *sizes.values()))
                    yield rows[-1]
    yield from ({"misses": row["row"], **_misses(row)} for row in rows if _misses(row))

"""The fitting subprocess: a job on each line in, its result on a line out, until input ends."""

import json
import os
import signal
import sys
from collections.abc import Callable

import psutil


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the server's, whose exit ends input
    # Give way to the server, from before the slow imports.
    psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 19))
    from app.labs.learners.fitting import comparison, one_dimension
    from app.labs.states import fitting as digits

    jobs: dict[str, Callable[..., object]] = {
        "compare": comparison.compare,
        "digits": digits.counts,
        "one dimension": one_dimension.fits,
    }
    for line in sys.stdin:
        name, *arguments = json.loads(line)
        print(json.dumps(jobs[name](*arguments), allow_nan=False), flush=True)


try:
    main()
except BrokenPipeError:  # the server stopped during a fit
    os._exit(0)

"""Estimate the mix of classes among new cases, or solve the workshop's problem exactly."""

# This file is installed as the top-level module `baserate`.
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType

__all__ = ["estimate", "solve"]
_OURS = Path("estimate", "library.py")  # a file by which to know our package


def _take_app_modules() -> dict[str, ModuleType]:
    names = [name for name in sys.modules if name.partition(".")[0] == "app"]
    return {name: sys.modules.pop(name) for name in names}


@contextmanager
def _our_app() -> Iterator[None]:
    """Our package is called `app`, and so is many a user's script. Each must get its own."""
    found = find_spec("app")
    if found and found.origin and Path(found.origin).parent.joinpath(_OURS).is_file():
        yield
        return
    theirs = _take_app_modules()
    sys.path.insert(0, next(it for it in sys.path if Path(it, "app", _OURS).is_file()))
    try:
        yield
    finally:
        del sys.path[0]
        _take_app_modules()
        sys.modules.update(theirs)


with _our_app():
    from app.estimate.library import estimate, solve

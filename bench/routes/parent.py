"""The workers' parent imports this, and so holds what `baserate serve` does when it forks."""

import gc
from pathlib import Path

from app.config import Settings
from app.factory import build
from app.server import serve

KEY = "only for the benchmark"
APP = build(Settings(Path("unused")), KEY)
gc.freeze()
gc.set_threshold(serve.ALLOCATIONS_PER_COLLECTION)

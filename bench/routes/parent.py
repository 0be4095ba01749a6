"""The workers' parent imports this, and so holds what `baserate serve` does when it forks."""

from pathlib import Path

from app.config import Settings
from app.server.serve import application

KEY = "only for the benchmark"
APP = application(Settings(Path("unused")), KEY)

"""The workers' parent imports this, and so holds what `baserate serve` does when it forks."""

from pathlib import Path

from app.config import Settings
from app.courses.lti import tokens  # noqa: F401, as on a server that has a platform
from app.server.serve import application

KEY = "only for the benchmark"
APP = application(Settings(Path("unused")), KEY)

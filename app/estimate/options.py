"""The entries that the survey and the classifier share."""

from app.engine.entries import Reader

LEVELS = {"90": "90%", "95": "95%", "99": "99%"}
DEFAULT_LEVEL = "95"


def read_level(reader: Reader) -> float:
    chosen = reader.option("level", LEVELS) if reader.has("level") else DEFAULT_LEVEL
    return int(chosen if chosen in LEVELS else DEFAULT_LEVEL) / 100

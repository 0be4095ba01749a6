"""Count the classes in uploaded files that have a row for each case. Only the counts are kept."""

from app.config import MAX_PREDICTION_BYTES

MAX_BYTES = MAX_PREDICTION_BYTES
MAX_LINES = 2_000_000  # in each

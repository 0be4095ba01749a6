"""Read files that have a row for each case, with its predicted class or its scores."""

from app.config import MAX_PREDICTION_BYTES

MOST_CLASSES = 100  # a grid has room for fewer
# The page has these limits, and the command has none.
MAX_BYTES = MAX_PREDICTION_BYTES
MAX_LINES = 2_000_000  # in each

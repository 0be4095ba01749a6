"""Count the classes in uploaded files that have a row for each case. Only the counts are kept."""

MAX_BYTES = 100 * 1024**2  # for both files together
MAX_LINES = 2_000_000  # in each

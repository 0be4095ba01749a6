"""Read the cells that hold scores."""

import re
from math import isfinite, nan
from unicodedata import normalize

_FRACTIONAL = re.compile(r"[-−+]?\d*([.,]\d+)?(e[-+]?\d+)? ?%?", re.IGNORECASE)
_LIST = re.compile(r"(?:\w+\()?\[([-+\d.e, ]+)\]\)?")  # [0.1, 0.9], as Python or NumPy prints it
MISSING = {"", "na", "n/a", "#n/a", "<na>", "nan", "null", "none", "?", "-", ".", "\\n"}


def score_in(cell: str) -> float | None:
    """NaN if the cell says that the score is missing, and None if it holds something else."""
    text = normalize("NFKC", cell).strip().lower()
    if text in MISSING:
        return nan
    try:
        number = float(text.replace("−", "-").replace(",", ".").removesuffix("%"))
    except ValueError:
        return None
    return number / 100 if text.endswith("%") else number


def is_fractional(cell: str) -> bool:
    """Such a cell is a score, and no class or count. 1,200 is taken for a count."""
    if not _FRACTIONAL.fullmatch(normalize("NFKC", cell)) or re.fullmatch(
        r"[1-9]\d{0,2},\d{3}", cell
    ):
        return False
    score = score_in(cell)
    return score is not None and isfinite(score) and not score.is_integer()


def scores_listed(cell: str) -> list[str]:
    """The numbers in a cell that holds a list of them."""
    found = _LIST.fullmatch(" ".join(cell.split()))
    return found[1].replace(",", " ").split() if found else []

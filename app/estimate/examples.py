"""Invented data, with which to try the page for a classifier."""

from math import exp
from random import Random

from app.estimate.reading.pasted.reading import MATRIX, REPORTS


def _scores() -> dict[str, str]:
    """A filter that is too sure. Spam is half of its labelled mail, and a fifth of the new."""
    random = Random(1)

    def score(is_spam: bool) -> str:
        return f"{1 / (1 + exp(-4 * random.gauss(1 if is_spam else -1, 1))):.4f}"

    labelled = (f"{'spam' if n % 2 else 'ham'},{score(n % 2 == 1)}" for n in range(400))
    new = (score(n % 5 == 0) for n in range(600))
    return {MATRIX: "\n".join(["actual,p_spam", *labelled]), REPORTS: "\n".join(["p_spam", *new])}


def _counts() -> dict[str, str]:
    return {
        MATRIX: (
            "Predicted  cat  dog  fox\nActual\n"
            "cat         80   15    5\ndog         10   70   20\nfox          4    6   90"
        ),
        REPORTS: "fox    560\ndog    290\ncat    150",
    }


EXAMPLES = {"counts": _counts, "scores": _scores}

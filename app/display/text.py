"""What holds for text in any script."""

from unicodedata import east_asian_width

# For a regular expression. It leaves out Chinese, which has no spaces between its words.
SPACED_LETTER = r"[^\W\u3400-\u9fff]"


def width(text: str) -> int:
    """The room that it takes in the reader's language, in letters. A Chinese character is two."""
    return sum(2 if east_asian_width(each) in "WF" else 1 for each in str(text))

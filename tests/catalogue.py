"""Read the message catalogues."""

from functools import cache

from babel.messages import pofile

from app import i18n


@cache
def read(path):
    with path.open("rb") as file:
        return pofile.read_po(file)


def extracted():
    return read(i18n.FOLDER / "messages.pot")

"""Mark text for translation, and give it in the language of the current request.

Write each sentence whole, with named values: `_("%(name)s has joined.", name=name)`.
"""

from contextvars import ContextVar
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path

ENGLISH = "en"
FOLDER = Path(__file__).parent / "translations"

language: ContextVar[str] = ContextVar("language", default=ENGLISH)


def languages() -> list[str]:
    return [ENGLISH, *sorted(path.stem for path in FOLDER.glob("*.po"))]


@cache
def _translations(name: str) -> NullTranslations:
    """A catalogue is compiled when it is first used, so there is no build step."""
    if name == ENGLISH:
        return NullTranslations()
    from babel.messages import mofile, pofile

    compiled = BytesIO()
    mofile.write_mo(compiled, pofile.read_po(BytesIO((FOLDER / f"{name}.po").read_bytes())))
    return GNUTranslations(BytesIO(compiled.getvalue()))


def translations() -> NullTranslations:
    return _translations(language.get())


def _(message: str, **values: object) -> str:
    return translations().gettext(message) % values


def N_(message: str) -> str:
    """Mark text that is made before any request. Pass it to `_` when it is shown."""
    return message


def ngettext(singular: str, plural: str, num: int, **values: object) -> str:
    """Both forms may use `%(num)s`."""
    return translations().ngettext(singular, plural, num) % {"num": num, **values}

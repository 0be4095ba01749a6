"""Mark text for translation. Write each sentence whole, with named values, and % as %%."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any

from app.i18n.catalogues import ENGLISH, language, languages, translations, using
from app.i18n.number_marks import thousands


class Message(str):
    """Text that outlives a request. It is English until it is written out.

    `str()`, an f-string, a named value and a template each write it in the reader's language.
    Comparing it, storing it, `+`, `join` and the methods of `str` all see the English.
    """

    _write: Callable[[], str]
    _written: dict[str, str]

    def __str__(self) -> str:
        locale = language.get().locale
        if locale not in self._written:
            self._written[locale] = str(self._write())
        return self._written[locale]

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)


def lazy(write: Callable[..., str], /, *args: Any, **kwargs: Any) -> Message:
    """What the function returns, in the language of whoever reads it later."""
    with using(ENGLISH):
        english = str(write(*args, **kwargs))
    message = Message(english)
    message._write, message._written = partial(write, *args, **kwargs), {ENGLISH.locale: english}
    return message


def _(message: str, /, **values: object) -> str:
    if isinstance(message, Message):
        return str(message)
    return translations().gettext(message) % values


def N_(message: str, /, **values: object) -> str:
    """`_` for text that is made at import, or is kept in anything that students share.

    If its values are not known yet, it stays as it is. Pass it to `_` together with them.
    """
    return lazy(_, message, **values) if values else _without_values(message)


@lru_cache(maxsize=4096)  # each edit marks the same few tasks again
def _without_values(message: str) -> str:
    return message if "%(" in message else lazy(_, message)


def ngettext(singular: str, plural: str, num: int, /, **values: object) -> str:
    """Both forms may use `%(num)s`."""
    return translations().ngettext(singular, plural, num) % {"num": thousands(num), **values}


def pgettext(context: str, message: str, /, **values: object) -> str:
    """For English words that have more than one meaning, such as “Open”."""
    return translations().pgettext(context, message) % values


def Np_(context: str, message: str, /, **values: object) -> str:
    """`N_` with a context."""
    return lazy(pgettext, context, message, **values)


def in_every_language(message: str) -> list[str]:
    """For words that are understood whatever the page's language. Mark them with `N_` or `Np_`."""
    found = []
    for each in languages().values():
        with using(each):
            found.append(str(message))
    return found

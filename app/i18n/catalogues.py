"""The languages that are shipped, and the one that the current request is answered in."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, replace
from functools import cache, lru_cache, wraps
from gettext import GNUTranslations, NullTranslations
from pathlib import Path
from typing import Any, ParamSpec, TypeVar

from babel import Locale
from babel.localedata import normalize_locale
from babel.numbers import get_decimal_symbol, get_group_symbol

FOLDER = Path(__file__).parents[1] / "translations"
THIN_SPACE = "\N{NARROW NO-BREAK SPACE}"

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")


@dataclass(frozen=True)
class Language:
    """It can be sent to another process."""

    locale: str  # as Babel and the catalogue's folder name it, such as zh_Hans
    name: str  # in the language itself
    decimal_mark: str = "."
    group_mark: str = ","
    percent_pattern: str = "{}%"
    catalogue: Path | None = None
    is_regional: bool = False  # whether it has decimal points, though its catalogue has commas

    @classmethod
    def of(cls, catalogue: Path) -> "Language":
        locale = Locale.parse(code := catalogue.parents[1].name)
        name, group, percent = locale.display_name, get_group_symbol(locale), locale.percent_formats
        assert name
        return cls(
            code,
            name[0].upper() + name[1:],
            get_decimal_symbol(locale),
            # A student who also reads English would take 1.000 for one.
            THIN_SPACE if group == "." else group,
            "{}".join((percent[None].prefix[0], percent[None].suffix[0])),
            catalogue,
        )

    def __hash__(self) -> int:
        return hash(self.locale)

    @property
    def tag(self) -> str:
        """As browsers write it, such as zh-Hans."""
        return self.locale.replace("_", "-")


ENGLISH = Language("en", "English")

language: ContextVar[Language] = ContextVar("language", default=ENGLISH)


@cache
def languages() -> Mapping[str, Language]:
    """By their tags."""
    translated = map(Language.of, sorted(FOLDER.glob("*/LC_MESSAGES/messages.mo")))
    return {each.tag: each for each in (ENGLISH, *translated)}


@lru_cache(maxsize=256)
def in_region(general: Language, tag: str) -> Language:
    """Spanish has a decimal comma, but Mexico has a point, and would misread 1,089 %."""
    locale = normalize_locale(tag.replace("-", "_")) if general.decimal_mark == "," else None
    if not locale or get_decimal_symbol(locale) != ".":
        return general
    return replace(general, locale=locale, decimal_mark=".", is_regional=True)


class _WithDecimalPoints(GNUTranslations):
    _catalog: dict[object, str]

    def _parse(self, fp: Any) -> None:
        super()._parse(fp)
        self._catalog = {id: re.sub(r"(?<=\d),(?=\d)", ".", it) for id, it in self._catalog.items()}


@cache
def _load(catalogue: Path | None, is_regional: bool) -> NullTranslations:
    if not catalogue:
        return NullTranslations()
    with catalogue.open("rb") as file:
        return _WithDecimalPoints(file) if is_regional else GNUTranslations(file)


def translations() -> NullTranslations:
    chosen = language.get()
    return _load(chosen.catalogue, chosen.is_regional)


@contextmanager
def using(chosen: Language) -> Iterator[None]:
    token = language.set(chosen)
    try:
        yield
    finally:
        language.reset(token)


def cache_per_language(
    maxsize: int,
) -> Callable[[Callable[Arguments, Result]], Callable[Arguments, Result]]:
    """An `lru_cache` for a function whose result holds words or written numbers."""

    def decorate(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
        @lru_cache(maxsize, typed=True)
        def kept(_locale: str, *args: Any, **kwargs: Any) -> Result:
            return function(*args, **kwargs)

        @wraps(function)
        def call(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
            return kept(language.get().locale, *args, **kwargs)  # type: ignore[arg-type]

        vars(call).update(cache_clear=kept.cache_clear)
        return call

    return decorate

"""Give text and numbers in the reader's language. docs/languages.md has the rules."""

from app.i18n.catalogues import (
    ENGLISH,
    FOLDER,
    Language,
    cache_per_language,
    in_region,
    language,
    languages,
    translations,
    using,
)
from app.i18n.joining import all_of, any_of, sentences, with_commas
from app.i18n.messages import N_, Message, Np_, _, in_every_language, lazy, ngettext, pgettext
from app.i18n.number_marks import local_number, thousands, with_percent_sign

__all__ = [
    "ENGLISH",
    "FOLDER",
    "N_",
    "Language",
    "Message",
    "Np_",
    "_",
    "all_of",
    "any_of",
    "cache_per_language",
    "in_every_language",
    "in_region",
    "language",
    "languages",
    "lazy",
    "local_number",
    "ngettext",
    "pgettext",
    "sentences",
    "thousands",
    "translations",
    "using",
    "with_commas",
    "with_percent_sign",
]

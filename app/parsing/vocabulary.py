"""The words that an answer may hold. Those of every language are understood on every page."""

from collections.abc import Mapping

from app.core.mixture import Keyword
from app.i18n import Np_

KEYWORD_NAMES: Mapping[str, str] = {
    # Translators: Exactly one base rate fits the data.
    Keyword.UNIQUE: Np_("keyword", "unique"),
    # Translators: Many base rates fit the data.
    Keyword.NOT_IDENTIFIED: Np_("keyword", "not identified"),
    # Translators: No base rate fits the data.
    Keyword.INCOMPATIBLE: Np_("keyword", "incompatible"),
    # Translators: Said of a share that is 0 out of 0.
    Keyword.UNDEFINED: Np_("keyword", "undefined"),
    # Translators: Said of a ratio such as 3 to 0.
    Keyword.INFINITE: Np_("keyword", "infinite"),
}

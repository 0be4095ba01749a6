"""Words in a sentence that explain themselves when they are tapped."""

import re
from collections.abc import Mapping

from markupsafe import Markup, escape

from app.display.glossary import TERMS, Term
from app.i18n import cache_per_language
from app.web.notation import prose

_BUTTON = Markup('<button type="button" class="term" popovertarget="term-{}">{}</button>')


class Glossary:
    def __init__(self, terms: Mapping[str, Term]) -> None:
        self.terms = terms
        self._ids = {word.lower(): id for id, term in terms.items() for word in term.spellings}
        words = "|".join(map(re.escape, sorted(self._ids, key=len, reverse=True)))
        self._words = re.compile(rf"(?<!\w)({words})(?!\w)", re.IGNORECASE)
        self.explained = cache_per_language(2048)(self._explained)

    def term(self, id: str, text: str = "") -> Markup:
        if id not in self.terms:
            raise KeyError(f"The glossary has no {id!r}.")
        return _BUTTON.format(id, text or id)

    def _explained(self, sentence: str) -> Markup:
        """The first use of each term becomes a button."""
        parts, seen = [], set()
        for index, text in enumerate(self._words.split(prose(sentence))):
            id = self._ids.get(text.lower()) if index % 2 else None
            parts.append(self.term(id, text) if id and id not in seen else escape(text))
            seen.add(id)
        return Markup("").join(parts)


WORKSHOP = Glossary(TERMS)

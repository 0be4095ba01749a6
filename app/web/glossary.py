"""Words in a sentence that explain themselves when they are tapped."""

import re
from collections.abc import Mapping

from markupsafe import Markup, escape

from app.display.glossary import TERMS, Term
from app.display.text import SPACED_LETTER
from app.i18n import cache_per_language
from app.web.notation import prose

_ATTRIBUTES = Markup('type="button" class="term" popovertarget="term-{}"')
_BUTTON = Markup("<button {}>{}</button>")
# A line can break on either side of a button, even next to a punctuation mark.
_BESIDE_MARKS = re.compile(r"([(“«¿（]*)(<button .*?</button>)([.,:;?!)”»。，、：；？！）]*)")
_NOT_IN_A_WORD = f"(?!(?<={SPACED_LETTER}){SPACED_LETTER})"


class Glossary:
    def __init__(self, terms: Mapping[str, Term]) -> None:
        self.terms = terms
        self._spellings = cache_per_language(16)(self._read_spellings)
        self._explained = cache_per_language(2048)(self._explain)

    def attributes(self, id: str) -> Markup:
        """Of the term's button, for a sentence that is translated with the word in it."""
        if id not in self.terms:
            raise KeyError(f"The glossary has no {id!r}.")
        return _ATTRIBUTES.format(id)

    def term(self, id: str, text: str = "") -> Markup:
        """Without a text, it shows the term's symbol, or else its first spelling or its name."""
        term = self.terms[id]
        text = text or (id if len(id) == 1 else [*term.words, term.name][0])
        return _BUTTON.format(self.attributes(id), str(text))

    def explained(self, sentence: str) -> Markup:
        """The first use of each term becomes a button."""
        return self._explained(str(sentence))

    def _read_spellings(self) -> tuple[re.Pattern[str], dict[str, str]]:
        """A pattern that finds any of them, and the id of each."""
        ids = {word.lower(): id for id, term in self.terms.items() for word in term.words}
        words = "|".join(map(re.escape, sorted(ids, key=len, reverse=True)))
        # To ignore case in the whole pattern, Python would go through every Chinese character.
        return re.compile(f"{_NOT_IN_A_WORD}((?i:{words})){_NOT_IN_A_WORD}"), ids

    def _explain(self, sentence: str) -> Markup:
        pattern, ids = self._spellings()
        parts, seen = [], set()
        for index, text in enumerate(pattern.split(prose(sentence))):
            id = ids.get(text.lower()) if index % 2 else None
            parts.append(self.term(id, text) if id and id not in seen else escape(text))
            seen.add(id)
        return Markup(_BESIDE_MARKS.sub(_unbroken, "".join(parts)))


def _unbroken(found: re.Match[str]) -> str:
    return f'<span class="unbroken">{found[0]}</span>' if found[1] or found[3] else found[0]


WORKSHOP = Glossary(TERMS)

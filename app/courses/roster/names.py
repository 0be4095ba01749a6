"""Compare two ways of writing a person's name."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from difflib import SequenceMatcher
from functools import cached_property
from itertools import combinations

from app.parsing.words import folded

HAN = "[\u3400-\u9fff\U00020000-\U000323af]"  # a pattern for one Chinese character
_MOST_WORDS, _MOST_CHARACTERS = 12, 100  # that are compared, so that no list can take long
# Unicode does not count a stroke or a ligature as an accent.
_WITHOUT_STROKES = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "þ": "th", "æ": "ae", "œ": "oe"}
)
_SPELLED_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"})
_APOSTROPHES = str.maketrans("", "", "'’‘`´ʼʻ")


def words_of(text: str) -> list[str]:
    """The vowel signs of Indian scripts are marks, so a word cannot be taken to end at one."""
    letters = folded(text.translate(_APOSTROPHES)).translate(_WITHOUT_STROKES)
    return "".join(it if unicodedata.category(it)[0] in "LMN" else " " for it in letters).split()


def is_chinese(name: str) -> bool:
    return bool(re.fullmatch(f"{HAN}+", name))


class Name:
    def __init__(self, text: str) -> None:
        self.text = unicodedata.normalize("NFC", text.casefold())
        self._start = " ".join(self.text.split()[:_MOST_WORDS])[:_MOST_CHARACTERS]
        self.words = frozenset(words_of(self._start))

    @cached_property
    def _spellings(self) -> set[str]:
        """The same for “Müller, Mary-Jo” and “MARYJO MUELLER”."""
        return {
            "".join(order)
            for words in (words_of(self._start), words_of(self._start.translate(_SPELLED_OUT)))
            for order in (sorted(words), *(words[n:] + words[:n] for n in range(len(words))))
        }

    @property
    def keys(self) -> list[object]:
        """Two names that are the same have one of these in common."""
        return [*self._spellings, *combinations(sorted(self.words), 2)]

    def _is_part_of(self, other: "Name") -> bool:
        initials = {word[0] for word in other.words - self.words}
        shares_a_word = any(len(word) > 1 for word in self.words & other.words)
        return shares_a_word and self.words - other.words <= initials

    def could_be(self, other: "Name") -> bool:
        """As with “Ann L.” and “Lee, Ann Marie”. Initials alone would fit too many people."""
        return (
            not self._spellings.isdisjoint(other._spellings)
            or self._is_part_of(other)
            or other._is_part_of(self)
        )

    def is_same_as(self, other: "Name") -> bool:
        """One shared word is not enough, because a brother and a sister have that too."""
        if not self._spellings.isdisjoint(other._spellings):
            return bool(self.words)
        return len(self.words & other.words) > 1 and self.could_be(other)

    def is_misspelling_of(self, other: "Name") -> bool:
        """Daniel and Daniela may be twins, so the word that differs must end in the same way."""
        own, others = list(self.words - other.words), list(other.words - self.words)
        return (
            len(self.words) > len(own) == len(others) == 1
            and own[0][-1] == others[0][-1]
            and SequenceMatcher(None, own[0], others[0]).ratio() > 0.8
        )


class NameIndex:
    """It finds a name in a list without comparing it with every other."""

    def __init__(self, names: Iterable[Name]) -> None:
        self._names = list(names)
        self._places = defaultdict(list)
        for place, name in enumerate(self._names):
            for key in name.keys:
                self._places[key].append(place)

    def places_of(self, name: Name) -> list[int]:
        alike = {place for key in name.keys for place in self._places.get(key, ())}
        return sorted(place for place in alike if name.is_same_as(self._names[place]))

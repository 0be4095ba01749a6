"""Read the message catalogues, and find what is wrong with a translation."""

import re
from functools import cache

from babel.messages import pofile

from app import i18n

_PLACEHOLDER = r"%\(\w+\)[sd]"


@cache
def read(path):
    with path.open("rb") as file:
        return pofile.read_po(file)


def extracted():
    return read(i18n.FOLDER / "messages.pot")


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def _names(text):
    return set(re.findall(_PLACEHOLDER, text))


def _markup(text):
    """A template does not escape a translation, so that must add no tag and end no attribute."""
    return sorted(re.findall(r'<[^<>]*>|&\w+;|"', text))


def faults_of(message, plural_forms):
    english, translated = forms(message.id), forms(message.string)
    if not all(translated):
        return ["untranslated"]
    # A form for one thing may leave out the number, as English often does.
    allowed = set().union(*map(_names, english))
    needed = set.intersection(*map(_names, english))
    checks = {
        "outdated": message.fuzzy,
        "plural forms": message.pluralizable and len(translated) != plural_forms,
        "placeholders": not _names(english[-1]) <= _names(translated[-1])
        or not all(needed <= _names(each) <= allowed for each in translated),
        "a lone %": any("%" in re.sub(f"{_PLACEHOLDER}|%%", "", each) for each in translated),
        "markup": any(_markup(each) not in map(_markup, english) for each in translated),
    }
    return [fault for fault, is_found in checks.items() if is_found]

"""Take from a paste what consoles, markup and programming languages put around a table."""

import html
import json
import re
from contextlib import suppress

from app.parsing.characters import printable

# Two characters that `printable` has removed, so no paste can hold them.
ITEM = "\x01"  # comes before each item of a list in brackets
BREAK = "\x02"  # a line that keeps two lists from being read as one table

_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_REWRITES = [
    (re.compile(pattern, re.MULTILINE), replacement)
    for pattern, replacement in (
        # Consoles: prompts, and R's positions within a vector or a matrix.
        (r"^ *(#+>?|>+)(?=\s)|^ *(In|Out) ?\[\d+\]:", ""),
        (r"\n *\[(?!1\])\d+\] +(?=[\w\"])", " "),
        (r"^ *\[1\] +(?=[\w\"])|\[\d+,\]|\[,\d+\]", ""),
        # Notes on a value's type.
        (r"(?<=\d)L(?=[,)])", ""),
        (r"\bnp\.\w+\(([^()\n]*)\)|\bnp\.(True|False)_", r"\1\2"),
        (
            r"^(Name: .*|Length: .*)?dtype: .*|\b(dtype|device)=[^\s,)]+|\bshape[=:] ?\([\d, ]*\)",
            "",
        ),
        # Markdown, LaTeX and drawn boxes.
        (r"\*\*|`|\\(begin|end|cline|cmidrule|label)(\([lr]*\))?(\{[^{}\n]*\}|\[\w*\])+", ""),
        (r"^ *\\(hline|toprule|midrule|bottomrule) *\n", ""),
        (r"\\multi(?:column|row)\{\d+\}\{[^{}\n]*\}\{([^{}\n]*)\}", r"\1"),
        (r"\\[a-z]+\{([^{}\n]*)\}|\$([-+\d.]+)\$", r"\1\2"),
        (r"\\\\|\\(hline|toprule|midrule|bottomrule|addlinespace)|\\ *$", ""),
        (r"[│┃┆║]", "|"),
        (r"^(?=.*(--|==|__|[─-╿]|\|-\|))[-=_+|:─-╿ \t]*\n", ""),
        (r"\{([\d, ]+)\}", r"[\1]"),
        # A remark beside a count, as in 40 (88.9%) or TN = 40.
        (r"(?<=\d) ?\(([\d.,]+ ?%|\d*\.\d+)\)|\b(TP|TN|FP|FN) ?[=:] ?(?=\d)", ""),
        # The working of a rate, as in 0.25 = 5 / 20.
        (r"(?<=\d) *= *\d[\d,.]* ?/ *\d[\d,.]*", ""),
        # Thin spaces are never between cells.
        (r"(?<=\d)[\u2009\u202f](?=\d{3})", ""),
    )
]
_HTML_REWRITES = [
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in (
        (r"\s+", " "),
        (r"</t[dh]>", "\t"),
        (r"</(tr|caption)>|<table\b[^<>]*>", "\n"),
        (r"<[^<>]*>", ""),
    )
]

_QUOTED = r"""'[^'\n]*'|"[^"\n]*\""""
_IN_LIST = rf"{_QUOTED}|[^\[\]()'\"]"
_SQUARE_LIST = rf"(?:\b[\w.]{{1,20}}\()?\[((?:{_IN_LIST})*)\]"  # [1, 2] or array([1, 2]
_ROUND_LIST = rf"(?:\bc|(?<!\w))\((?=[-\d'\"]|True|False)(?=[^()]*,)((?:{_IN_LIST})*)\)"
_LIST = re.compile(f"{_SQUARE_LIST}|{_ROUND_LIST}")
_ITEM = re.compile(rf"{_QUOTED}|[^\s,]+")
_KEY = r"(?<![\w.+<>=-])[\w.+<>-][\w.+<>=/ -]{0,40}?"
_DECIMALS = r"\.\d+|,\d+(?= *(?:[,;}\n]|$))"  # in 0:300,1:700 the comma ends a pair
_PAIR = rf"({_QUOTED}|{_KEY}) *[:=] *(\d+(?:,\d{{3}})*(?:{_DECIMALS})?)"
_PAIRS = re.compile(rf"{_PAIR}(?:[,;]\s*{_PAIR})+(?![\w:])|\{{\s*{_PAIR}\s*\}}")
# In a list it is the count's name. In a matrix it is a remark, such as TN.
_WORDS_IN_BRACKETS = re.compile(r"(?<![\w.,])(\d[\d,]*) ?\(([^()\d\n\t,]+)\)")
# In a list it is the count. In a matrix it is a row's total.
_COUNT_IN_BRACKETS = re.compile(r"(?<=[\w%]) \((?:[nN] ?= ?)?(\d+(?:,\d{3})*)\)")


def undecorated(text: str, reads_pairs: bool) -> str:
    """Pairs of a name and a count can be a list. They cannot say which way round a matrix is."""
    text = printable("\n".join(_COLOUR.sub("", text).splitlines())) + "\n"
    text = re.sub(r"[\u00a0\u2007\u3000]", " ", text)
    if re.search(r"</t[dh]>", text, re.IGNORECASE):
        for pattern, replacement in _HTML_REWRITES:
            text = pattern.sub(replacement, text)
        text = printable(html.unescape(text))
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    if reads_pairs:
        text = _WORDS_IN_BRACKETS.sub(r"\2: \1", text) if _has_only_such_names(text) else text
        return _with_lists_as_lines(_with_pairs_as_lines(_COUNT_IN_BRACKETS.sub(r": \1", text)))
    return _with_lists_as_lines(_COUNT_IN_BRACKETS.sub("", _WORDS_IN_BRACKETS.sub(r"\1", text)))


def _has_only_such_names(text: str) -> bool:
    return not re.search(r"\d", _WORDS_IN_BRACKETS.sub("", text))


def _unquoted(item: str) -> str:
    with suppress(ValueError):
        item = printable(json.loads(item)) if item.startswith('"') else item
    return " ".join(item.strip("'\"").split())


def _line(items: list[str]) -> str:
    return "".join(ITEM + _unquoted(item) for item in items) + "\n"


def _with_pairs_as_lines(text: str) -> str:
    keys = [tuple(key for key, _ in re.findall(_PAIR, it[0])) for it in _PAIRS.finditer(text)]
    if len(set(keys)) == len(keys):
        return _PAIRS.sub(_pairs_as_lines, text)
    # The same keys come again, so these are records, with one class in each.
    return re.sub(r"[][{}]", "", re.sub(r"\}\s*,\s*\{", "\n", text))


def _pairs_as_lines(pairs: re.Match[str]) -> str:
    """A dictionary becomes a line of its keys above a line of its values."""
    keys, values = map(list, zip(*re.findall(_PAIR, pairs[0]), strict=True))
    if len(set(keys)) < len(keys):  # headings such as pred:0,pred:1
        return pairs[0]
    return f"\n{BREAK}\n{_line(keys)}{_line(values)}{BREAK}\n"


def _list_as_lines(found: re.Match[str]) -> str:
    inside = found[1] or found[2] or ""
    rows = [_ITEM.findall(row) for row in inside.split(";")]
    is_whole_line = found.string[found.end() : found.end() + 1] not in ("\t", "|")
    # A name such as [0,10) or “Other [a]” is no list.
    if ITEM in inside or not is_whole_line or (len(rows[0]) < 2 and not inside.strip().isdecimal()):
        return found[0]
    return "".join(map(_line, rows))


def _with_lists_as_lines(text: str) -> str:
    """Each innermost list becomes a line. The lists within one outer list stay together."""
    text = _LIST.sub(_list_as_lines, text)
    if ITEM not in text:
        return text
    text = re.sub(rf"\[[\[\s]*(?={ITEM})", f"\n{BREAK}\n", text)
    text = re.sub(r"(?m)^[ ,]*\][\s\])]*", f"{BREAK}\n", text)
    return re.sub(rf"(?m)^([\s,()]|\b[\w.]{{1,20}}\()+(?={ITEM})", "", text)

"""Tell which names mean the same class, and which words in a table name no class at all."""

import re
import unicodedata
from collections.abc import Callable, Collection, Mapping, Sequence
from decimal import Decimal
from functools import lru_cache
from itertools import permutations
from math import perm
from typing import Literal

from app.estimate.reading.questions import Questions, Unanswered
from app.i18n import N_, _, all_of, lazy, ngettext, with_commas
from app.parsing.numerals import Unreadable

FEWEST_CLASSES, MOST_CLASSES = 2, 20
MOST_PERMUTED = 3  # with more classes, the likeliest orders are offered, and then any other

# What a table's axis, or a file's column, holds: true states, or the classifier's reports.
Axis = Literal["states", "reports"]
Key = tuple[str, ...]

_TRUTH = (
    r"actuals?|true|truth|reference|ref|observed|obs|real|target|gold|y test|^disease$"
    r"|^label(?= pred)|tatsächlich\w*|wahr\w+|réel(le)?|verdader[oa]|实际|真实|実際|실제"
)
_PREDICTION = (
    r"(new|y)?pr[eé]d(s|ic\w+|ite?s?)?|classified|output|fitted|y ?hat|test result"
    r"|vorher\w+|previst[oa]|预测|予測|예측"
)
_AXES: dict[Axis, re.Pattern[str]] = {
    "states": re.compile(rf"\b({_TRUTH})\b"),
    "reports": re.compile(rf"\b({_PREDICTION})\b"),
}
_AXIS_PREFIX = re.compile(
    r"(y[_ ])?(actual(ly)?|true|truth|reference|observed|pred|predicted|prediction)"
    r"( (label|as))?[ _:=.]+(?=\S)",
    re.IGNORECASE,
)
_TOTAL = re.compile(r"(grand |row |column |col )?(totals?|all|sum)|σ|∑|overall")
_STATISTIC = re.compile(
    r"(\w+ )?(accuracy|precision|recall|sensitivity|specificity|support|kappa|f 1( score)?|ppv|npv"
    r"|percent(age)?|proportion|prop|pct)( correct)?( %)?|%"
)
_COLUMN_STATISTIC = re.compile(r"(class )?(errors?|rate|error rate|correct|count|freq|n)( %)?")
_TOKEN = re.compile(
    r"(?:(?<![^\W_])-)?\d+(?:\.\d+)?|[^\W\d_]+|[<>]=?|-(?![^\W_])|[^\w\s.,:='\"()-]"
)
_TEST = re.compile(r"(\w+ )?(test|screen|screening)( result)?")
_SCORE = re.compile(r"p|pr|phat|prob\w*|scores?|logits?|posterior|softmax|risk|decision|votes?")
_SIGNS = {"+", "-", "positive", "negative", "pos", "neg", "+ ve", "ve"}
_AS_BITS: dict[Key, Key] = {("false",): ("0",), ("true",): ("1",)}


def words_of(name: str) -> Key:
    """The text's words and numbers, so that “Class_1” and “class 1.0” are the same."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFKC", name))
    text = spaced.casefold().replace("−", "-").replace("–", "-")
    tokens = _TOKEN.findall(re.sub(r"^-?\d+(\.\d*|(\.\d*)?e[-+]\d\d)$", _shortest, text))
    return tuple(re.sub(r"(?<=\d)\.0+$", "", token) for token in tokens) or (text,)


key = lru_cache(maxsize=4096)(words_of)  # for names. Whole lines would fill the memory.


def spelling(name: str) -> str:
    """Its words run together, because a capital may start no word: “DDoS” is “ddos”."""
    return re.sub(r"(?<=[^\W\d]) (?=[^\W\d])", "", " ".join(key(name)))


def _shortest(number: re.Match[str]) -> str:
    return format(Decimal(number[0]).normalize(), "f")


def is_total(name: str) -> bool:
    """ALL, in capitals, is a leukaemia."""
    return name != "ALL" and bool(_TOTAL.fullmatch(" ".join(key(name))))


def names_a_score(heading: str) -> bool:
    return any(map(_SCORE.fullmatch, words_of(heading[:200])))


def is_statistic(name: str) -> bool:
    return bool(_STATISTIC.fullmatch(" ".join(key(name))))


@lru_cache(maxsize=4096)
def is_summary(heading: str) -> bool:
    """Whether a column with this heading sums the others up, unless a row has the same name."""
    words = " ".join(key(heading))
    return is_total(heading) or is_statistic(heading) or bool(_COLUMN_STATISTIC.fullmatch(words))


def axes_named(title: str) -> list[Axis]:
    """In the order in which the title names them."""
    words = " ".join(words_of(title))
    found = [(match.start(), axis) for axis, each in _AXES.items() if (match := each.search(words))]
    return [axis for _, axis in sorted(found)]


@lru_cache(maxsize=4096, typed=True)  # our own “Positive” is translated, and a pasted one is not
def without_axis(name: str) -> str:
    """“Actual cat” and “pred:cat” are both “cat”."""
    prefix = _AXIS_PREFIX.match(name)
    return name[prefix.end() :] if prefix else name


def shared_start(keys: Sequence[Key]) -> int:
    """How many words begin every name. It leaves at least one word of each."""
    shortest = min(map(len, keys)) if len(keys) > 1 else 0
    differ = (n for n in range(shortest - 1) if len({each[n] for each in keys}) > 1)
    return next(differ, max(shortest - 1, 0))


def names_a_test(words: str) -> bool:
    return bool(_TEST.fullmatch(" ".join(key(words))))


def as_true_classes(predictions: Sequence[str]) -> Sequence[str]:
    """What “Test +” and “Test −” are called as true classes, where nothing else names those."""
    if not predictions:
        return ()
    parts = [tuple(re.findall(r"[^\s_]+?(?=[-−+]$)|[^\s_]+", name)) for name in predictions]
    start = shared_start(parts)
    end = shared_start([each[start:][::-1] for each in parts])
    rest = [" ".join(each[start : len(each) - end]) for each in parts]
    shared = " ".join(parts[0][:start] + parts[0][len(parts[0]) - end :])
    are_signs = {" ".join(key(name)) for name in rest} <= _SIGNS
    is_of_a_test = are_signs or names_a_test(shared) or axes_named(shared) == ["reports"]
    return rest if is_of_a_test and len(set(rest)) == len(rest) else predictions


def _distinctive_keys(names: Sequence[str]) -> list[Key]:
    keys = [key(name) for name in names]
    start = shared_start(keys)
    end = shared_start([each[start:][::-1] for each in keys])
    if end and any(word[-1].isdigit() for word in keys[0][-end:]):  # it may be a count
        end = 0
    return [each[start : len(each) - end] for each in keys]


def _bit_keys(names: Sequence[str]) -> list[Key]:
    """False and True are 0 and 1, but not beside any other class."""
    keys = _distinctive_keys(names)
    if set(keys) <= set(_AS_BITS):
        return [_AS_BITS[each] for each in keys]
    return keys if set(keys) <= set(_AS_BITS.values()) else []


_LIKENESSES: list[Callable[[Sequence[str]], list[Key]]] = [
    lambda names: [(name,) for name in names],
    lambda names: [key(name) for name in names],
    lambda names: [key(without_axis(name)) for name in names],
    lambda names: [(spelling(without_axis(name)),) for name in names],
    _distinctive_keys,
    _bit_keys,
]


def places(labels: Sequence[str], names: Sequence[str]) -> list[int] | None:
    """Where each label stands among the names, if every label is a different one of them."""
    for keys_of in _LIKENESSES:
        wanted, known = keys_of(labels), keys_of(names)
        are_distinct = len(set(wanted)) == len(labels) and len(set(known)) == len(names)
        if are_distinct and set(wanted) <= set(known):
            return [known.index(each) for each in wanted]
    return None


def is_numeral(name: str) -> bool:
    return bool(re.fullmatch(r"-?\d+(\.\d+)?", " ".join(key(name))))


def sort_key(name: str) -> tuple[bool, Decimal, list[str]]:
    """As a person sorts: numbers first, then words whatever their capitals, and c2 before c10."""
    number = Decimal(key(name)[0] if is_numeral(name) else 0)
    return (
        not is_numeral(name),
        number,
        [it.zfill(20) if it.isdecimal() else it for it in key(name)],
    )


def library_order(names: Collection[str]) -> list[str]:
    """As scikit-learn and NumPy sort: numbers by value, and texts by code point, so Z before a."""
    return sorted(sorted(names), key=sort_key) if all(map(is_numeral, names)) else sorted(names)


def sorted_orders(names: Collection[str]) -> dict[tuple[str, ...], str]:
    """The orders in which a program may have put these classes, each with a text that says why."""
    orders: dict[tuple[str, ...], str] = {}
    for order, text in (
        (library_order(names), N_("%(names)s (sorted, as scikit-learn does by default)")),
        (sorted(names), N_("%(names)s (sorted, as scikit-learn does if the classes are texts)")),
        (sorted(names, key=str.casefold), N_("%(names)s (alphabetical, ignoring capitals)")),
        (sorted(names, key=sort_key), N_("%(names)s (in the order of their numbers)")),
    ):
        orders.setdefault(tuple(order), N_(text, names=lazy(with_commas, order)))
    return orders


def quoted(names: Sequence[str]) -> list[str]:
    return [N_("“%(name)s”", name=name) for name in names]


def listed(names: Sequence[str], most: int = 4) -> str:
    return lazy(_listed, names[:most], len(names) - most)


def _listed(names: Sequence[str], more: int) -> str:
    shown = quoted([str(name)[:40] for name in names])
    if more <= 0:
        return all_of(shown)
    return ngettext(
        "%(names)s and %(count)s more",
        "%(names)s and %(count)s more",
        more,
        names=with_commas(shown),
        count=more,
    )


def which_is_each(labels: Sequence[str]) -> list[str]:
    return [N_("Which is “%(name)s”?", name=label) for label in labels]


def ask_places(
    labels: Sequence[str], names: Sequence[str], questions: Questions, text: str, way_round: str
) -> Sequence[int]:
    """Where each label stands among names that are other words. Position is never assumed."""

    def described(order: Sequence[int]) -> str:
        pairs = zip(labels, order, strict=True)
        items = [N_("“%(label)s” is “%(name)s”", label=it, name=names[n]) for it, n in pairs]
        return lazy(with_commas, items)

    options = {described(order): order for order in _likely_orders(labels, names)}
    return ask_any_places(which_is_each(labels), names, options, questions, text, way_round)


def ask_any_places(
    one_by_one: Sequence[str],
    targets: Sequence[str],
    likely: Mapping[str, Sequence[int]],
    questions: Questions,
    text: str,
    way_round: str,
    guess: str = "",
) -> Sequence[int]:
    """Offers the likely places among the targets, and then asks the questions `one_by_one`."""
    others = {N_("Another order, which I will give class by class"): ()}
    are_all_offered = len(likely) >= perm(len(targets), len(one_by_one))
    offered = {**likely, **({} if are_all_offered else others)}
    if order := questions.ask(text, offered, way_round, guess):
        return order
    options = {target: n for n, target in enumerate(quoted(targets))}
    chosen = [questions.offer(each, options, is_a_list=True) for each in one_by_one]
    if None in chosen:
        raise Unanswered(one_by_one[chosen.index(None)])
    if twice := [target for n, target in enumerate(targets) if chosen.count(n) > 1]:
        raise Unreadable(
            _("“%(name)s” is chosen more than once below. Choose it only once.", name=twice[0])
        )
    return [n for n in chosen if n is not None]


def _likely_orders(labels: Sequence[str], names: Sequence[str]) -> list[tuple[int, ...]]:
    """A word that is in both lists keeps its place. A number may not, if one list starts at 0."""
    keys = [key(name) for name in names]
    same = {it: keys.index(key(it)) for it in labels if key(it) in keys and it[:1].isalpha()}
    same = same if len(set(same.values())) == len(same) else {}
    others = [label for label in labels if label not in same]
    free = [n for n in range(len(names)) if n not in same.values()]
    ranks = [sorted(others, key=sort_key).index(label) for label in others]
    sortings = [list(map(names.index, it)) for it in sorted_orders([names[n] for n in free])]
    orders = [*([each[rank] for rank in ranks] for each in (*sortings, free)), free[: len(others)]]
    if len(free) <= MOST_PERMUTED:
        orders += map(list, permutations(free, len(others)))
    placed = (same | dict(zip(others, order, strict=True)) for order in orders)
    return [tuple(each[label] for label in labels) for each in placed]

"""How sentences and equations are typeset."""

import re
from collections.abc import Iterator
from functools import lru_cache

from markupsafe import Markup, escape

_MINUS = re.compile(r"-(?<![\w)]-)(?=\d)")
_TOKEN = re.compile(r'"[^"]*"|\d+/\d+|\d+(?:\.\d+)?|\}/\{|\w_\w+|[^\W\d]+|\S')


def prose(text: str) -> str:
    """A sentence with real minus signs before its negative numbers."""
    return _MINUS.sub("−", str(text))


def math(equation: str) -> Markup:
    """MathML for an equation in which {x}/{y} stacks, x_p is a subscript and "words" are text."""
    return _math(str(equation))


@lru_cache(maxsize=1024)
def _math(equation: str) -> Markup:
    # One <math> for each side, so that a long equation wraps at its equals signs.
    sides = ("".join(_elements(side)) for side in re.split(r"(?<= )(?== )", equation))
    return Markup("<wbr>".join(f'<math displaystyle="true">{side}</math>' for side in sides))


def _elements(equation: str) -> Iterator[str]:
    for match in _TOKEN.finditer(equation):
        token = match[0]
        if token in (stacking := {"{": "<mfrac><mrow>", "}/{": "</mrow><mrow>"}):
            yield stacking[token]
        elif token == "}":
            yield "</mrow></mfrac>"
        elif token.startswith('"'):
            yield f"<mtext>{escape(token[1:-1].replace(' ', chr(160)))}</mtext>"
        elif token[0].isdigit():
            top, _, bottom = token.partition("/")
            stacked = f'<mfrac displaystyle="false"><mn>{top}</mn><mn>{bottom}</mn></mfrac>'
            yield stacked if bottom else f"<mn>{top}</mn>"
        elif token[0].isalpha():
            base, _, below = token.partition("_")
            name = f'<mi mathvariant="normal">{base}</mi>'
            yield f"<msub>{name}<mtext>{below}</mtext></msub>" if below else name
        else:
            spaced = equation[max(match.start() - 1, 0)] in " =" and token not in "()[]"
            tight = "" if spaced else ' stretchy="false" lspace="0" rspace="0"'
            yield f"<mo{tight}>{escape(token.replace('-', '−'))}</mo>"

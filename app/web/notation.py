"""How sentences and equations are typeset."""

import re
from collections.abc import Iterator

from markupsafe import Markup, escape

from app.display.text import SPACED_LETTER
from app.i18n import cache_per_language, language

_MINUS = re.compile(rf"-(?<!{SPACED_LETTER}-)(?<!\)-)(?=\d)")
_NO_BREAK = "\N{NO-BREAK SPACE}"


def prose(text: str) -> str:
    """A sentence with real minus signs before its negative numbers."""
    return _MINUS.sub("−", str(text))


def math(equation: str) -> Markup:
    """MathML for an equation in which {x}/{y} stacks, x_p is a subscript and "words" are text."""
    return _math(str(equation))


@cache_per_language(1024)
def _math(equation: str) -> Markup:
    # One <math> for each side, so that a long equation wraps at its equals signs.
    sides = ("".join(_elements(side)) for side in re.split(r"(?<= )(?== )", equation))
    return Markup("<wbr>".join(f'<math displaystyle="true">{side}</math>' for side in sides))


def _tokens(equation: str) -> Iterator[re.Match[str]]:
    group, point = map(re.escape, (language.get().group_mark, language.get().decimal_mark))
    number = rf"\d+/\d+|\d+(?:{group}\d\d\d)*(?:{point}\d+)?"
    words = '["“][^"”]*["”]'
    return re.finditer(rf"{words}|{number}|\}}/\{{|\w_\w+|[^\W\d]+|\S|{_NO_BREAK}", equation)


def _elements(equation: str) -> Iterator[str]:
    for match in _tokens(equation):
        token = match[0]
        if token in (stacking := {"{": "<mfrac><mrow>", "}/{": "</mrow><mrow>"}):
            yield stacking[token]
        elif token == "}":
            yield "</mrow></mfrac>"
        elif token.startswith(('"', "“")):
            yield f"<mtext>{escape(token[1:-1].replace(' ', _NO_BREAK))}</mtext>"
        elif token == _NO_BREAK:
            yield f"<mtext>{token}</mtext>"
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

"""What must look right in any browser, whatever fonts it has."""

import re
import unicodedata

from tests.support import ROOT

STYLES = "\n".join(path.read_text(encoding="utf-8") for path in (ROOT / "static/css").iterdir())


def test_no_symbol_is_one_that_a_font_may_draw_as_two_pieces():
    sources = [*(ROOT / "app").rglob("*.py"), *(ROOT / "templates").rglob("*.html")]
    text = STYLES + "".join(path.read_text(encoding="utf-8") for path in sources)
    negated = {char for char in set(text) if unicodedata.normalize("NFD", char)[1:] == "\u0338"}
    assert negated == set()


def test_a_sign_with_a_text_for_screen_readers_is_used_only_where_it_is_supported():
    supported, others = re.search(r"(?s)@supports \(content.*?\n}", STYLES)[0], STYLES
    assert '/ ""' in supported
    assert not re.search(r'content:[^;}]*/ ""', others.replace(supported, ""))

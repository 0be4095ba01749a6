import ast
import sys

from tests.support import ROOT


def test_the_core_imports_only_the_standard_library():
    imported = set()
    for path in (ROOT / "app/core").glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                names = [node.module] if hasattr(node, "module") else [n.name for n in node.names]
                imported |= {name.partition(".")[0] for name in names}
    assert imported - sys.stdlib_module_names == {"app"}

import pytest
from lsprotocol import types as lsp

from cardwright.dsl.base.source import Source, Span
from cardwright.editor.positions import Ruler

SOURCE = Source("game.yaml", "a\n🂡⇒ x\n")


@pytest.mark.parametrize(
    ("encoding", "column"), [(None, 4), *zip(lsp.PositionEncodingKind, (8, 4, 3), strict=True)]
)
def test_columns_are_in_the_units_agreed_on(encoding, column):
    ruler, at = Ruler(encoding), SOURCE.text.index("x")
    assert ruler.range(Span(SOURCE, at, at + 1)).start == lsp.Position(1, column)
    assert ruler.offset(SOURCE, lsp.Position(1, column)) == at


def test_a_position_beyond_the_text_is_its_end():
    assert Ruler(None).offset(SOURCE, lsp.Position(0, 99)) == 1
    assert Ruler(None).offset(SOURCE, lsp.Position(99, 0)) == len(SOURCE.text)

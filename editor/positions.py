"""Between our offsets, which count characters, and the protocol's lines and columns."""

from collections.abc import Callable

from lsprotocol import types as lsp

from ..dsl.base.source import Source, Span


class Ruler:
    """`units` measures text as the client does, mostly in UTF-16. A `mark` is in its text but not in ours."""

    def __init__(self, units: Callable[[str], int], mark: str = "") -> None:
        self._units, self._margin = units, units(mark)

    def width(self, text: str) -> int:
        return len(text) if text.isascii() else self._units(text)

    def line_and_column(self, span: Span) -> tuple[int, int]:
        line = span.line - 1
        before = span.source.text[span.source.line_starts[line] : span.start]
        return line, self.width(before) + (self._margin if line == 0 else 0)

    def range(self, span: Span) -> lsp.Range:
        end = Span(span.source, span.end, span.end)
        return lsp.Range(lsp.Position(*self.line_and_column(span)), lsp.Position(*self.line_and_column(end)))

    def offset(self, source: Source, position: lsp.Position) -> int:
        """A position beyond the end of its line or its file means that end."""
        line = source.line_span(min(position.line + 1, len(source.line_starts)))
        left = position.character - (self._margin if position.line == 0 else 0)
        for offset in range(line.start, line.end):
            if left <= 0:
                return offset
            left -= self.width(source.text[offset])
        return line.end

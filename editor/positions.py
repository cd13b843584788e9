"""Between our offsets, which count characters, and the protocol's lines and columns."""

from collections.abc import Iterable, Iterator

from lsprotocol import types as lsp

from ..dsl.base.source import Source, Span

_CODECS = {"utf-8": ("utf-8", 1), "utf-32": ("utf-32-le", 4)}
_BY_DEFAULT = ("utf-16-le", 2)


class Ruler:
    """Measures in the units agreed with the client. A byte order `mark` is in its text but not in ours."""

    def __init__(self, encoding: str | None, mark: str = "") -> None:
        self._codec, self._unit = _CODECS.get(encoding or "", _BY_DEFAULT)
        self._margin = self.width(mark)

    def width(self, text: str) -> int:
        return len(text.encode(self._codec, "surrogatepass")) // self._unit

    def _position(self, source: Source, offset: int) -> lsp.Position:
        line = Span(source, offset, offset).line - 1
        before = source.text[source.line_starts[line] : offset]
        return lsp.Position(line, self.width(before) + (self._margin if line == 0 else 0))

    def range(self, span: Span) -> lsp.Range:
        return lsp.Range(self._position(span.source, span.start), self._position(span.source, span.end))

    def steps(self, spans: Iterable[Span]) -> Iterator[tuple[int, int, int]]:
        """For each span, how many lines down and columns on it starts from the one before, and its width."""
        last: Span | None = None
        for span in spans:
            down = span.line - (last.line if last else 1)
            if last and not down:
                right = self.width(span.source.text[last.start : span.start])
            else:
                right = self._position(span.source, span.start).character
            yield down, right, self.width(span.written)
            last = span

    def offset(self, source: Source, position: lsp.Position) -> int:
        """A position beyond the end of its line or its file means that end."""
        line = source.line_span(min(position.line + 1, len(source.line_starts)))
        left = position.character - (self._margin if position.line == 0 else 0)
        for offset in range(line.start, line.end):
            if left <= 0:
                return offset
            left -= self.width(source.text[offset])
        return line.end

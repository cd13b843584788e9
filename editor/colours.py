"""Colours for the words and signs inside rules, sentences and tables."""

from collections.abc import Iterator
from itertools import groupby

from ..dsl.base.source import Source, Span
from .analysis.glossary import BUILT_IN, CARD, COLUMN, FUNCTION, LOCAL, NOTATION, WORD
from .analysis.index import Index, span_of
from .continuations import is_keyword

_OF_NAMES = {
    **dict.fromkeys((LOCAL, "pick"), "parameter"),
    **dict.fromkeys((FUNCTION, "term"), "function"),
    **dict.fromkeys(("step", "action", "group"), "method"),
    **dict.fromkeys((COLUMN, "rule field", "moment"), "property"),
    **dict.fromkeys((WORD, CARD, "rule"), "enumMember"),
    **dict.fromkeys(("zone", "table"), "class"),
    **dict.fromkeys(NOTATION, "macro"),
    **dict.fromkeys((BUILT_IN, "variable", "option"), "variable"),
}
_OF_TOKENS = {"NUMBER": "number", "STRING": "string", "NAME": "", "SYMBOL": "macro"}
COLOURS = sorted({*_OF_NAMES.values(), *filter(None, _OF_TOKENS.values()), "keyword", "operator"})
"""The protocol's own names, which every theme knows."""


def colours(index: Index, source: Source) -> Iterator[tuple[Span, str]]:
    """In order, each within one line, and none overlapping another."""
    painted = [""] * len(source.text)

    def paint(span: Span, colour: str) -> None:
        if span.end <= len(painted):
            painted[span.start : span.end] = [colour] * (span.end - span.start)

    # A string's placeholders are parsed before the string is done with, and are to lie on top of it.
    for line in reversed(index.reading.lines):
        for token in line.tokens if index.file_of(line.text.source.name) == source.name else ():
            colour = _OF_TOKENS.get(token.type, "keyword" if is_keyword(token) else "operator")
            paint(span_of(token, line.text), colour)
    for mention in index.mentions:
        if mention.file == source.name and (mention.symbol.kind in _OF_NAMES or not mention.defines):
            paint(mention.span, _OF_NAMES.get(mention.symbol.kind, "variable"))
    for start in source.line_starts[1:]:
        painted[start - 1] = ""
    start = 0
    for colour, run in groupby(painted):
        end = start + len(list(run))
        if colour:
            yield Span(source, start, end), colour
        start = end

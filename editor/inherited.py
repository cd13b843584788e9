"""A variant often changes a few words of its parent's text, so it can start from a copy."""

import re
from collections.abc import Iterator

from ..dsl.base.diagnostics import Fix
from ..dsl.base.source import Span, Text
from ..dsl.reader.yaml_repairs import quoted
from .index import Index
from .spots import Spot

_NOTHING_YET = re.compile(r" *: *[|>]? *$")


def copies(index: Index, file: str, line: int) -> Iterator[Fix]:
    """For a key on this line that has no value yet."""
    for spot in index.spots.get(file, ()):
        key = spot.text.span
        if spot.is_key and key.line == line and not spot.place.verb and _is_empty(spot):
            rest = Span(key.source, key.end, key.source.line_span(line).end)
            if _NOTHING_YET.match(rest.written) and (text := _inherited(index, file, spot)):
                yield Fix("Start from the inherited text", rest, ": " + _as_yaml(text, key.column + 1))


def _is_empty(spot: Spot) -> bool:
    return isinstance(spot.value, Text) and not spot.value.value.strip()


def _inherited(index: Index, file: str, own: Spot) -> Text | None:
    place = own.place.under(own.text.value)
    if place is None or place.shape.takes_list:
        return None
    others = (spot for other, spots in index.spots.items() if other != file for spot in spots)
    return next((spot.text for spot in others if not spot.is_key and spot.place.where == place.where), None)


def _as_yaml(text: Text, indent: int) -> str:
    lines, start = text.value.strip().split("\n"), text.span.start
    if len(lines) > 1:
        return "|" + "".join(f"\n{' ' * indent}{line}".rstrip(" ") for line in lines)
    is_bare = text.source.text[start - 2 : start] == ": " and text.span.written == lines[0]
    return lines[0] if is_bare else quoted(lines[0])

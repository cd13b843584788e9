"""Edits that the author of a variant would otherwise copy by hand."""

import re
from collections.abc import Iterator

from ..dsl.base.diagnostics import Code, Diagnostic, Fix
from ..dsl.base.source import Source, Span, Text
from ..dsl.model.document import Items, Mapping, Node
from ..dsl.reader.yaml_repairs import quoted
from .analysis.index import Index
from .analysis.salvage import sound_yaml
from .analysis.spots import REMOVE, Spot

_NOTHING_YET = re.compile(r" *: *[|>]? *$")


def copies(index: Index, file: str, line: int) -> Iterator[Fix]:
    """For a key on this line that has no value yet, since often only a few words are to change."""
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


def dropping(source: Source, findings: list[Diagnostic]) -> Iterator[Fix]:
    """Names the outdated examples under `remove`, beside whatever stands there."""
    names = [quoted(name) for each in findings if each.code == Code.OUTDATED_EXAMPLE for name in each.about]
    title = f"Drop the {len(names)} outdated examples" if names[1:] else "Drop the outdated example"
    root = sound_yaml(source)[1]
    removals = root.entries.get(REMOVE) if isinstance(root, Mapping) else None
    examples = removals.entries.get("examples") if isinstance(removals, Mapping) else None
    listing = f"examples: [{', '.join(names)}]"
    if not names:
        return
    if removals is None and not _is_bracketed(root):
        last = source.line_span(len(source.line_starts) - 1)
        block = "".join(f"\n    - {name}" for name in names)
        yield Fix(title, Span(source, last.end, last.end), f"\n\n{REMOVE}:\n  examples:{block}")
    elif isinstance(examples, Text):
        yield Fix(title, _with_quotes(examples), f"[{', '.join([quoted(examples.value), *names])}]")
    elif isinstance(examples, Items):
        yield _put_first(
            title, examples, [name if _is_bracketed(examples) else f"- {name}" for name in names]
        )
    elif isinstance(removals, Mapping) and examples is None:
        yield _put_first(title, removals, [listing])


def _is_bracketed(node: Node) -> bool:
    return node.span.source.text.startswith(("[", "{"), node.span.start)


def _with_quotes(text: Text) -> Span:
    span = text.span
    margin = span.source.text[span.start - 1] in "\"'"
    return Span(span.source, span.start - margin, span.end + margin)


def _put_first(title: str, node: Node, parts: list[str]) -> Fix:
    start = node.span.start + _is_bracketed(node)
    joint = ", " if _is_bracketed(node) else "\n" + " " * (node.span.column - 1)
    return Fix(title, Span(node.span.source, start, start), "".join(part + joint for part in parts))

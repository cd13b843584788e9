"""A file's sections and the named entries in them."""

from dataclasses import dataclass

from ..dsl.base.source import Source, Span
from ..dsl.model import fields
from ..dsl.model.document import Mapping, Node
from ..dsl.reader.schema import ruleset_shape
from .analysis.salvage import sound_yaml
from .analysis.spots import Place


@dataclass
class Heading:
    name: str
    kind: str
    about: str
    key: Span
    whole: Span
    inner: list["Heading"]


def outline(source: Source) -> list[Heading]:
    return _headings(sound_yaml(source)[1], Place(ruleset_shape()))


def _headings(node: Node, place: Place) -> list[Heading]:
    headings = []
    for name, value in node.entries.items() if isinstance(node, Mapping) else ():
        assert isinstance(node, Mapping)
        key, below = node.keys[name].span, place.under(name)
        inner = _headings(value, below) if below else []
        if name.strip() and below and (place.shape.names or below.shape.names or inner):
            about = fields.string(value, "about") if isinstance(value, Mapping) else ""
            written = key.source.text[key.start : max(key.end, value.span.end)].rstrip()
            end = max(key.end, key.start + len(written), *(each.whole.end for each in inner))
            whole = Span(key.source, key.start, end)
            headings.append(Heading(name, place.shape.names, about, key, whole, inner))
    return headings

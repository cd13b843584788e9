"""Typed ways into a document whose shape the schema has checked."""

import re
from collections.abc import Iterator

from ..base.source import Text
from .document import Items, Mapping, Node

_WORD = re.compile(r"[^\s,]+")


def name_of(key: str) -> str:
    """`follows` for the key `follows(card)`."""
    return key.partition("(")[0].strip()


def entries(parent: Mapping, name: str) -> Iterator[tuple[Text, Node]]:
    child = parent.entries.get(name)
    if isinstance(child, Mapping):
        for key, node in child.entries.items():
            yield child.keys[key], node


def mappings(parent: Mapping, name: str) -> Iterator[tuple[Text, Mapping]]:
    for key, node in entries(parent, name):
        yield key, node if isinstance(node, Mapping) else Mapping({}, {}, key.span)


def texts(parent: Mapping, name: str) -> Iterator[tuple[Text, Text]]:
    return ((key, node) for key, node in entries(parent, name) if isinstance(node, Text))


def text(parent: Mapping, name: str) -> Text | None:
    child = parent.entries.get(name)
    return child if isinstance(child, Text) else None


def string(parent: Mapping, name: str, default: str = "") -> str:
    found = text(parent, name)
    return found.value.strip() if found else default


def items(node: Node | None) -> list[Text]:
    """The items of a list; a lone scalar is a list of one."""
    if isinstance(node, Items):
        return [item for item in node.items if isinstance(item, Text)]
    return [node] if isinstance(node, Text) and node.value.strip() else []


def words(node: Node | None) -> list[Text]:
    """The items of a list, or the words of a scalar."""
    if isinstance(node, Text):
        return [node.slice(*match.span()) for match in _WORD.finditer(node.value)]
    return items(node)


def all_texts(node: Node) -> Iterator[Text]:
    """At any depth, without the keys."""
    if isinstance(node, Text):
        yield node
    elif isinstance(node, Items | Mapping):
        for part in node.items if isinstance(node, Items) else node.entries.values():
            yield from all_texts(part)

"""Each key and value of a file, with what the schema says of its place."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from ...dsl.base.source import Text
from ...dsl.model.document import Items, Mapping, Node, Where
from ...dsl.reader.schema import Shape, ruleset_shape

ADD, REMOVE = "add", "remove"
_IN_A_TABLE = ("column", "word", "card")


@dataclass(frozen=True)
class Place:
    """`where` is as in the merged ruleset, so `add` and `remove` are left out of it and stand in `verb`."""

    shape: Shape
    where: Where = ()
    owners: Where = ()
    """The named entries among `where`."""
    verb: str = ""
    refers: tuple[str, ...] = ()
    within: tuple[tuple[Mapping, Shape], ...] = ()

    def under(self, key: str) -> "Place | None":
        shape, name = self.shape, self.name_in(key)
        if not self.where and not self.verb and key in (ADD, REMOVE):
            return replace(self, shape=shape.fields[ADD] if key == ADD else shape, verb=key)
        if name not in shape.fields and shape.entry is None:
            return None
        part = shape.child(name)
        refers = tuple(shape.refers(name)) or (_IN_A_TABLE if part.text == "table" else self.refers)
        owners = (*self.owners, name) if shape.names else self.owners
        return Place(part, (*self.where, name), owners, self.verb, refers, self.within)

    def name_in(self, key: str) -> str:
        return self.shape.name_in(key.partition(" before ")[0] if self.verb == ADD else key)

    @property
    def is_field(self) -> bool:
        """Whether its key is one of the schema's, and not the author's."""
        return bool(self.where) and self.where[-1] in self.within[-1][1].fields

    @property
    def holds_steps(self) -> bool:
        return self.shape.has_lines or self.where[-1:] == ("during",)

    @property
    def names_new_things(self) -> bool:
        """Whether its keys give names, and do not merely repeat those of other entries."""
        return bool(self.shape.names) and not self.shape.refers("")

    @property
    def keys_refer(self) -> tuple[str, ...]:
        return tuple(self.shape.refers("")) or self.refers


@dataclass(frozen=True)
class Spot:
    """A value at its place, or a key at the place of its mapping. What is removed counts as a key."""

    text: Text
    place: Place
    is_key: bool
    value: Node | None = None


def spots(root: Node) -> Iterator[Spot]:
    return _spots(root, Place(ruleset_shape()))


def _spots(node: Node, place: Place) -> Iterator[Spot]:
    if isinstance(node, Text):
        yield Spot(node, place, is_key=place.verb == REMOVE)
    elif isinstance(node, Items):
        for item in node.items:
            yield from _spots(item, place)
    elif isinstance(node, Mapping):
        place = replace(place, within=(*place.within, (node, place.shape)))
        for key, value in node.entries.items():
            yield Spot(node.keys[key], place, True, value)
            if inner := place.under(key):
                yield from _spots(value, inner)

"""What lowering knows of a value. A back end tests only for what a shape leaves open."""

from typing import Any, NamedTuple

from ...dsl.base.limits import MAX_NUMBER
from ...dsl.model.types import Kind, Type


class Shape(NamedTuple):
    """A type, and what the way in which the value was made adds to it."""

    type: Type
    none: bool = False
    """Whether it may be none. A seat's own view has none for a secret, so the type cannot tell."""
    holes: bool = False
    """Whether none may be among its items, at any depth."""
    bound: int | None = None
    """The most items that it can have."""
    shared: bool = False
    """Whether it may be a zone's own list, which changes as cards move."""
    grows: bool = False
    """Whether a sum in it has not been held to the limit on numbers."""

    @property
    def is_list(self) -> bool:
        return self.type.kind is Kind.LIST

    @property
    def is_deep(self) -> bool:
        """Whether its items may be lists."""
        return self.type.depth > 1

    @property
    def innermost(self) -> Kind:
        type = self.type
        while type.element:
            type = type.element
        return type.kind

    @property
    def is_whole(self) -> bool:
        """Whether it is a whole number or a flat list of them, given that it is there and has an order."""
        return not (self.holes or self.is_deep or self.innermost in (Kind.DECIMAL, Kind.MIXED))

    def item(self, type: Type) -> "Shape":
        return Shape(type, self.holes, self.holes and type.kind is Kind.LIST, grows=self.grows)


def of_constant(value: Any, type: Type) -> Shape:
    holes = grows = False
    waiting = [value]
    while waiting:
        part = waiting.pop()
        if isinstance(part, tuple):
            holes = holes or None in part
            waiting += part
        elif isinstance(part, int):
            grows = grows or not -MAX_NUMBER - 1 <= part <= MAX_NUMBER
    return Shape(type, value is None, holes, len(value) if isinstance(value, tuple) else None, grows=grows)


def of_declared(type: Type) -> Shape:
    """For a variable, into which nothing else is let."""
    holes = type.kind is Kind.LIST and any(of_declared(type.item)[1:3])
    return Shape(type, type.optional, holes)


def of_anything(type: Type, shared: bool = False) -> Shape:
    """For a parameter, which may be given anything of its type."""
    is_list = type.kind is Kind.LIST
    return Shape(type, True, is_list, shared=shared and is_list)


def either(type: Type, a: Shape, b: Shape) -> Shape:
    bound = None if a.bound is None or b.bound is None else max(a.bound, b.bound)
    return Shape(type, a.none or b.none, a.holes or b.holes, bound, a.shared or b.shared, a.grows or b.grows)

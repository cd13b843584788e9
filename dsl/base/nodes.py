"""How the classes of both syntax trees are declared."""

from dataclasses import dataclass
from typing import TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(eq_default=False)
def node(cls: type[T]) -> type[T]:
    """A dataclass that is equal only to itself. Each further generated method would slow every start."""
    return dataclass(cls, eq=False, repr=False)

"""Pieces of generated code, with what the compiler knows about them."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

from ..layout import FUEL

CARDS = "the cards"
"""In `reads`: where cards lie, and how."""

# Work up to this many ticks is paid for by whoever repeats it; more pays for itself.
SMALL_COST = 1000


class Unknown:
    """The value of code that must run to have one."""


@dataclass(frozen=True)
class Code:
    """A Python expression, which can stand as an operand as it is."""

    text: str
    cost: int = 0
    """The ticks that it takes, apart from those that it pays for itself."""
    inputs: frozenset[str] = frozenset()
    """The Python locals and single slots that it names."""
    reads: frozenset[str] = frozenset()
    """The variables that it depends on, and CARDS."""
    opaque: bool = False
    """Whether it depends on more of the state than `inputs`."""
    pays: bool = False
    grows: bool = False
    """Whether a sum in it has not been held to the limit on numbers."""
    loops: bool = False
    depth: int = 0
    bound: int | None = None
    """The most items that it can have."""
    frozen: bool = False
    value: Any = Unknown

    @property
    def is_known(self) -> bool:
        return self.value is not Unknown

    @property
    def is_simple(self) -> bool:
        """Cheap enough to write twice."""
        return self.cost <= 2 and not self.pays


def built_from(text: str, parts: list[Code], cost: int = 1, **facts: Any) -> Code:
    for flag in ("opaque", "pays", "grows", "loops"):
        facts[flag] = facts.get(flag, False) or any(getattr(part, flag) for part in parts)
    for name in ("inputs", "reads"):
        facts[name] = frozenset(facts.get(name, ())).union(*(getattr(part, name) for part in parts))
    facts["depth"] = facts.get("depth", 1) + max((part.depth for part in parts), default=0)
    return Code(text, cost + sum(part.cost for part in parts), **facts)


def repeated(items: Code, ticks: int) -> Code:
    """A list, with the cost of so many ticks for each of its items."""
    if items.bound is not None and items.bound * ticks <= SMALL_COST:
        return replace(items, cost=items.cost + items.bound * ticks)
    return built_from(f"charge(S, {items.text}, {ticks})", [items], 4, pays=True)


def payment(ticks: int) -> list[str]:
    return [f"S[{FUEL}] -= {ticks}", f"if S[{FUEL}] < 0: exhausted()"]


@dataclass
class Lines:
    """Python statements."""

    lines: list[str] = field(default_factory=list)
    cost: int = 0
    reads: set[str] = field(default_factory=set)
    _indent: str = ""

    def add(self, *lines: str) -> None:
        self.lines += (self._indent + line for line in lines)

    def use(self, code: Code) -> str:
        self.cost += code.cost
        self.reads |= code.reads
        return code.text

    @contextmanager
    def under(self, header: str) -> Iterator[None]:
        self.add(header)
        self._indent += " "
        before = len(self.lines)
        yield
        if len(self.lines) == before:
            self.add("pass")
        self._indent = self._indent[:-1]

    def as_function(self, mark: str, small_cost: int = SMALL_COST) -> tuple[list[str], int]:
        """The lines of a function, and what its callers must pay."""
        if self.cost <= small_cost:
            return [f"{mark}pass", *self.lines], self.cost + 4
        return [f"{mark}pass", *payment(self.cost), *self.lines], 8

"""The memory of a module as it starts, and the way between values and the words that stand for them."""

import struct
from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from ...dsl.base.limits import MAX_NUMBER
from ..lowering import ir
from .runtime.core import BELOW_BITS, BYTES, FIRST_WORD, FRACTION, LIST, LOWEST, MOST_ABOVE, NONE, UNSET


class Unrepresentable(Exception):
    """A number that is beyond native code."""


class Encoded(NamedTuple):
    """A word that is to stand as it is."""

    word: int


class Words:
    """Words and sentences are numbered as they are met. `place` finds room for the words of a list."""

    def __init__(self) -> None:
        self._numbers: dict[Any, int] = {}
        self._named: list[Any] = []

    def encode(self, value: Any, place: Callable[[Sequence[Any]], int]) -> int:
        if value is None or value is ir.Unset:
            return NONE if value is None else UNSET
        if isinstance(value, Encoded):
            return value.word
        if isinstance(value, tuple | list | bytes):
            return place(value)
        if isinstance(value, int | Fraction):
            return _number(*value.as_integer_ratio())
        if value not in self._numbers:
            self._numbers[value] = FIRST_WORD + len(self._named)
            self._named.append(value)
        return self._numbers[value]

    def decode(self, word: int, memory: Sequence[int]) -> Any:
        """A truth comes back as 0 or 1."""
        if word >= LOWEST:
            return word
        if word >= FRACTION:
            above, below = divmod(word - FRACTION, 2**BELOW_BITS)
            return Fraction(above - MOST_ABOVE, below)
        if word >= LIST:
            at = (word - LIST) // BYTES
            return tuple(self.decode(item, memory) for item in memory[at + 1 : at + 1 + memory[at]])
        return None if word == NONE else self._named[word - FIRST_WORD]


def _number(above: int, below: int) -> int:
    if below == 1 and LOWEST <= above <= MAX_NUMBER:
        return int(above)
    if not -MOST_ABOVE <= above < MOST_ABOVE or below >> BELOW_BITS:
        raise Unrepresentable
    return FRACTION + (above + MOST_ABOVE << BELOW_BITS) + below


class Image:
    """Constants, and room that starts as zeros. `refer` numbers a function, so that it can be invoked."""

    def __init__(self, refer: Callable[[ir.Function], int]) -> None:
        self.words, self._refer = Words(), refer
        self.size = 0
        """In bytes."""
        self.buffers: dict[str, int] = {}
        self._segments: list[tuple[int, bytearray]] = []
        self._lists: dict[tuple[int, ...], int] = {}
        self._known: dict[int, tuple[object, int]] = {}

    def room(self, items: int) -> int:
        """An empty list that can take so many."""
        start, self.size = self.size, self.size + (items + 1) * BYTES
        return LIST + start

    def word(self, value: Any) -> int:
        return self._refer(value) if isinstance(value, ir.Function) else self.words.encode(value, self._list)

    def _list(self, items: Sequence[Any]) -> int:
        """Equal lists are one. Each is also known by its identity, so that it is gone through only once."""
        if id(items) not in self._known:
            words = tuple(map(self.word, items))
            if words not in self._lists:
                if not self._segments or self._segments[-1][0] + len(self._segments[-1][1]) != self.size:
                    self._segments.append((self.size, bytearray()))
                self._segments[-1][1].extend(struct.pack(f"<{len(words) + 1}q", len(words), *words))
                self._lists[words] = self.room(len(words))
            self._known[id(items)] = items, self._lists[words]
        return self._known[id(items)][1]

    def text(self) -> str:
        escape = "\\"
        return "\n".join(
            f'(data (i32.const {at}) "{escape}{data.hex(escape)}")' for at, data in self._segments
        )

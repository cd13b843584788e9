"""All of one game's events. In a game that has very many, the older ones are kept packed."""

import io
import pickle
import zlib
from collections.abc import Iterator
from copy import copy
from typing import Any, NamedTuple

from ...dsl.base.diagnostics import Code
from ...dsl.base.limits import MAX_EVENT_BYTES, MAX_EVENT_SIZE
from ...dsl.model.ruleset import Action
from ...dsl.model.typed import Sentence
from ..errors import Fault
from .events import CardEvent, Event

_AN_EVENT = 3
"""An event takes about as much room as three of the cards in one."""
_TICKS_OF_A_CARD = 12
"""A tick makes at most one item of a list, and a card in an event takes the room of this many."""
_MOST_LOOSE = 6_000_000
"""In ticks."""


class _Bundle(NamedTuple):
    """The events before number `end`, pickled, and what they refer to that must not be copied."""

    end: int
    packed: bytes
    shared: list[object]


class EventLog:
    """An event never changes once the next decision is reached, so clones share them."""

    def __init__(self) -> None:
        self._bundles: tuple[_Bundle, ...] = ()
        self._loose: list[Event] = []
        self._size = self._bytes = self._ticks = self._packed = self._packed_size = 0

    def __len__(self) -> int:
        return self._packed + len(self._loose)

    def copy(self) -> "EventLog":
        copied = copy(self)
        copied._loose = self._loose[:]
        return copied

    def since(self, first: int) -> Iterator[Event]:
        start = 0
        for bundle in self._bundles:
            if first < bundle.end:
                yield from _Unpacker(bundle).load()[max(first - start, 0) :]
            start = bundle.end
        yield from self._loose[max(first - start, 0) :]

    def add(self, event: Event) -> None:
        self._loose.append(event)
        self._size += _AN_EVENT + (len(event.cards) if isinstance(event, CardEvent) else 0)

    def check_room(self) -> None:
        if self._size > MAX_EVENT_SIZE or self._bytes > MAX_EVENT_BYTES:
            raise Fault("this game has more events than can be kept; move or say less in loops", Code.LIMIT)

    def pack_if_due(self, ticks: int) -> None:
        """At a decision, which took so many ticks. Whatever lists the events hold were paid for in those."""
        self._ticks += ticks
        if self._ticks + (self._size - self._packed_size) * _TICKS_OF_A_CARD > _MOST_LOOSE:
            bundle = _Packer().bundle(self._loose, len(self))
            self._bundles, self._packed, self._packed_size = (*self._bundles, bundle), bundle.end, self._size
            self._loose, self._ticks = [], 0
            self._bytes += len(bundle.packed)


def _shared(number: int) -> object:
    raise AssertionError("only a name in pickles, for which _Unpacker finds a bundle's own list")


class _Packer(pickle.Pickler):
    def __init__(self) -> None:
        self._file = io.BytesIO()
        self._shared: list[object] = []
        super().__init__(self._file)

    def reducer_override(self, value: object) -> Any:
        if not isinstance(value, Sentence | Action):
            return NotImplemented
        self._shared.append(value)
        return _shared, (len(self._shared) - 1,)

    def bundle(self, events: list[Event], end: int) -> _Bundle:
        self.dump(events)
        return _Bundle(end, zlib.compress(self._file.getbuffer(), 1), self._shared)


class _Unpacker(pickle.Unpickler):
    def __init__(self, bundle: _Bundle) -> None:
        super().__init__(io.BytesIO(zlib.decompress(bundle.packed)))
        self._shared = bundle.shared

    def find_class(self, module: str, name: str) -> Any:
        return self._shared.__getitem__ if name == _shared.__name__ else super().find_class(module, name)

"""Fuel, and room for lists.

Lists never change once they are made, so a slot may simply point to one. They are made one after another
in one half of an arena. At a decision, when enough have piled up, those that slots still hold move to the
other half.
"""

from ...fuel import FULL_TANK
from .core import (
    BYTES,
    GAME,
    LIST,
    UNSET,
    List,
    Registers,
    Trap,
    Word,
    buffer,
    inline,
    is_below,
    set_length,
    state,
)

HALF = 2**21
"""In words, as are the next three."""
_TIDY_AFTER = 3000
"""Few enough to stay in the processor's nearest cache."""
_MOST_PENDING = 2**20
_MOST_REMEMBERED = 2**20

ARENA = buffer("arena", 2 * HALF)
_PENDING = buffer("pending", _MOST_PENDING)
_REMEMBERED = buffer("remembered", _MOST_REMEMBERED)


class _Memory(Registers):
    free: int
    end: int
    tidy_at: int
    remembered: int
    """The bytes of _REMEMBERED that are taken."""
    fuel: int
    burnt: int
    """In this game, from the tanks before this one."""
    aside: int
    """What has been burnt on bots and measures, which is not the rules' fuel."""


memory = _Memory()


@inline
def pay(ticks: int) -> None:
    memory.fuel -= ticks
    if memory.fuel < 0:
        raise Trap


@inline
def refuel() -> None:
    memory.burnt += FULL_TANK - memory.fuel
    memory.fuel = FULL_TANK


@inline
def is_list(value: Word) -> bool:
    return is_below(value - LIST, 2**32)


@inline
def new_list(room: int) -> List:
    made = List(memory.free)
    memory.free += (room + 1) * BYTES
    if memory.free > memory.end:
        raise Trap
    set_length(made, 0)
    return made


@inline
def append(items: List, item: Word) -> None:
    """There must be room."""
    length = len(items)
    items[length] = item
    set_length(items, length + 1)


@inline
def put(items: List, place: int, item: Word) -> None:
    items[place] = item


@inline
def finished(items: List, length: int) -> List:
    set_length(items, length)
    return items


def section(items: List, start: int, stop: int) -> List:
    made = new_list(stop - start)
    set_length(made, stop - start)
    for place in range(stop - start):
        made[place] = items[start + place]
    return made


@inline
def slots(first: int, count: int) -> List:
    return section(state, first, first + count)


def fill_slots(first: int, count: int, value: Word) -> None:
    for slot in range(first, first + count):
        state[slot] = value


@inline
def begin_pending() -> int:
    """For a list whose length is not known beforehand. Gives what `end_pending` takes."""
    return len(_PENDING)


@inline
def add_pending(item: Word) -> None:
    if len(_PENDING) == _MOST_PENDING:
        raise Trap
    append(_PENDING, item)


def add_all_pending(items: List) -> None:
    for item in items:
        add_pending(item)


def end_pending(start: int) -> List:
    made = section(_PENDING, start, len(_PENDING))
    set_length(_PENDING, start)
    return made


@inline
def _use(room: List, words: int) -> None:
    """New lists go where the items of this one would."""
    memory.free = room + BYTES
    memory.end = room + words * BYTES


def empty_arena() -> None:
    _use(ARENA, HALF)
    memory.tidy_at = memory.free + _TIDY_AFTER * BYTES
    set_length(_PENDING, 0)


@inline
def moved(value: Word) -> Word:
    """Any value, with those of its lists that lie in the arena made anew."""
    return _moved_list(value) if is_below(value - ARENA, 2 * HALF * BYTES) else value


def _moved_list(items: List) -> List:
    made = new_list(len(items))
    for item in items:
        append(made, _moved_list(item) if is_below(item - ARENA, 2 * HALF * BYTES) else item)
    return made


def tidy() -> None:
    """Only where no list is held but by a slot of the state."""
    start = List(ARENA + HALF * BYTES if memory.end <= ARENA + HALF * BYTES else ARENA)
    _use(start, HALF)
    for slot in range(GAME.first_variable, len(GAME.initial)):
        state[slot] = moved(state[slot])
    memory.tidy_at = memory.free + (memory.free - start) + _TIDY_AFTER * BYTES


# A memo is a table of cells, each of some keys and their value. A cell that is all 0 has no keys.


@inline
def memo_cell(table: List, number: int, width: int) -> List:
    return List(table + number * width * BYTES)


@inline
def has_key(cell: List, place: int, key: Word) -> bool:
    return bool(cell[place] == key ^ UNSET)


@inline
def set_key(cell: List, place: int, key: Word) -> None:
    cell[place] = key ^ UNSET


def remember(cell: List, place: int, value: Word) -> None:
    """With no room left for its lists, the cell is emptied instead."""
    if is_list(value) and memory.remembered > _MOST_REMEMBERED * BYTES // 2:
        cell[0] = 0
        return
    free, end = memory.free, memory.end
    memory.free, memory.end = _REMEMBERED + BYTES + memory.remembered, _REMEMBERED + _MOST_REMEMBERED * BYTES
    first_key, cell[0] = cell[0], 0  # in case of a trap
    cell[place] = moved(value)
    cell[0] = first_key
    memory.remembered = memory.free - _REMEMBERED - BYTES
    memory.free, memory.end = free, end

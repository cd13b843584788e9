"""The operations on lists. `deep` says that their items may be lists, which are equal if their items are."""

from ....dsl.base.limits import MAX_STORED_ITEMS
from ...fuel import FULL_TANK, STEP
from .core import List, Trap, Word, inline, is_below, rotated, set_length, shifted_down
from .memory import append, is_list, new_list, pay, section
from .numbers import add, add_exact, less, multiply_exact, need, subtract

_FEW = 8
"""So many items are sooner gone through than hashed."""
_MOST_PROBES = 100
_SCATTER = 0x61C8864680B583EB


@inline
def count(items: List) -> int:
    return len(items)


@inline
def empty(items: Word) -> bool:
    return not len(items)


@inline
def nonempty(items: Word) -> bool:
    return len(items) != 0


@inline
def or_empty(items: Word) -> Word:
    return () if items is None else items


@inline
def part(items: List, place: int) -> Word:
    return items[place]


@inline
def first(items: List) -> Word:
    return items[0] if len(items) else None


@inline
def last(items: List) -> Word:
    return items[len(items) - 1] if len(items) else None


@inline
def item(items: List, place: int) -> Word:
    return items[place - 1] if is_below(place - 1, len(items)) else None


@inline
def single(value: Word) -> List:
    made = new_list(1)
    made[0] = value
    set_length(made, value is not None)
    return made


@inline
def copy(items: List) -> List:
    return section(items, 0, len(items))


def first_few(items: List, most: int) -> List:
    return section(items, 0, min(max(most, 0), len(items)))


def last_few(items: List, most: int) -> List:
    return section(items, len(items) - min(max(most, 0), len(items)), len(items))


def each_present(items: List) -> List:
    for each in items:
        need(each)
    return items


@inline
def charge(items: List, ticks: int) -> List:
    pay(len(items) * ticks)
    return items


def charge_nested(items: List) -> List:
    ticks = 4 * len(items)
    for each in items:
        if is_list(each) and len(each):
            if is_list(each[0]) or is_list(each[len(each) - 1]):
                charge_nested(each)
            else:
                ticks += len(each)
    pay(ticks)
    return items


def _paid_size(items: List) -> int:
    size = len(charge(items, 2))
    for each in items:
        if is_list(each):
            size += _paid_size(each)
    return size


def storable(items: List) -> List:
    if _paid_size(items) > MAX_STORED_ITEMS:
        raise Trap
    return items


@inline
def is_same(a: Word, b: Word, *, deep: bool) -> bool:
    return bool(a == b) or (deep and is_list(a) and is_list(b) and same_items(a, b, deep=True))


def same_items(a: List, b: List, *, deep: bool) -> bool:
    if len(a) != len(b):
        return False
    for place in range(len(a)):
        # Not by `is_same`: a function that is written out in place cannot lead back to itself.
        x, y = a[place], b[place]
        if x != y and not (deep and is_list(x) and is_list(y) and same_items(x, y, deep=True)):
            return False
    return True


def place_of(wanted: Word, items: List, *, deep: bool) -> int:
    """From 0; or -1."""
    for place in range(len(items)):
        if is_same(items[place], wanted, deep=deep):
            return place
    return -1


@inline
def in_(wanted: Word, items: List, *, deep: bool) -> bool:
    return place_of(wanted, items, deep=deep) >= 0


def position(wanted: Word, items: List, *, deep: bool) -> Word:
    place = place_of(wanted, items, deep=deep)
    return place + 1 if place >= 0 else None


def range_(low: int, high: int) -> List:
    steps = max(subtract(high, low), -1)
    pay(min(max(steps, 0), FULL_TANK) * STEP)
    made = new_list(steps + 1)
    for step in range(steps + 1):
        append(made, low + step)
    return made


@inline
def extend(made: List, items: List) -> None:
    length = len(made)
    for each in items:
        made[length] = each
        length += 1
    set_length(made, length)


def concatenate(a: List, b: List) -> List:
    made = new_list(len(a) + len(b))
    extend(made, a)
    extend(made, b)
    return made


def flatten(lists: List) -> List:
    length = 0
    for items in lists:
        length += len(items)
    made = new_list(length)
    for items in lists:
        extend(made, items)
    return made


def backwards(items: List) -> List:
    made = new_list(len(items))
    for place in range(len(items)):
        append(made, items[len(items) - 1 - place])
    return made


def turned(items: List, start: int) -> List:
    """The same ring of items, from another one on."""
    made = new_list(len(items))
    for place in range(start, len(items) + start):
        append(made, items[place - len(items) * (place >= len(items))])
    return made


def starting_with(items: List, wanted: Word, *, deep: bool) -> List:
    return turned(items, need(position(wanted, items, deep=deep)) - 1)


def starting_after(items: List, wanted: Word, *, deep: bool) -> List:
    return turned(items, need(position(wanted, items, deep=deep)))


def digest(value: Word, *, deep: bool) -> int:
    """Equal values have the same one. Its high bits are the well mixed ones."""
    if not (deep and is_list(value)):
        return int(value * _SCATTER)
    found = len(value)
    for each in value:
        found = rotated(found, 29) + (digest(each, deep=True) if is_list(each) else each)
        found *= _SCATTER
    return found


def first_places(items: List, *, deep: bool) -> List:
    """For each item, the place of the first that equals it."""
    firsts = new_list(len(items))
    if len(items) <= _FEW:
        for each in items:
            append(firsts, place_of(each, items, deep=deep))
        return firsts
    bits = 5
    while 1 << bits < 2 * len(items):
        bits += 1
    table = new_list(1 << bits)
    for cell in range(1 << bits):
        table[cell] = -1
    for each in items:
        cell, probes = shifted_down(digest(each, deep=deep), 64 - bits), 0
        while table[cell] >= 0 and not is_same(items[table[cell]], each, deep=deep):
            cell, probes = cell + 1 & (1 << bits) - 1, probes + 1
            if probes > _MOST_PROBES:
                raise Trap
        if table[cell] < 0:
            table[cell] = len(firsts)
        append(firsts, table[cell])
    return firsts


def distinct(items: List, *, deep: bool, with_none: bool = True) -> List:
    firsts, kept = first_places(items, deep=deep), new_list(len(items))
    for place in range(len(items)):
        if firsts[place] == place and (with_none or items[place] is not None):
            append(kept, items[place])
    return kept


@inline
def choices(items: List, *, deep: bool) -> List:
    return distinct(items, deep=deep, with_none=False)


def without(items: List, unwanted: List, *, deep: bool) -> List:
    kept = new_list(len(items))
    if len(unwanted) <= 2 * _FEW:
        for each in items:
            if not in_(each, unwanted, deep=deep):
                append(kept, each)
        return kept
    firsts = first_places(concatenate(unwanted, items), deep=deep)
    for place in range(len(items)):
        if firsts[len(unwanted) + place] >= len(unwanted):
            append(kept, items[place])
    return kept


def rest(items: List, taken: List, *, deep: bool) -> List:
    firsts = first_places(concatenate(taken, items), deep=deep)
    owed, kept = new_list(len(firsts)), new_list(len(items))
    for place in range(len(firsts)):
        owed[place] = 0
        owed[firsts[place]] += 1 if place < len(taken) else -1
        if owed[firsts[place]] < 0:
            append(kept, items[place - len(taken)])
    return kept


def all_same(items: List, *, deep: bool) -> bool:
    place = 1
    while place < len(items) and is_same(items[place], items[0], deep=deep):
        place += 1
    return place >= len(items)


def consecutive(numbers: List) -> bool:
    if not len(each_present(numbers)):
        return True
    width = subtract(max_(numbers, whole=True), min_(numbers, whole=True))
    return width == len(numbers) - 1 and len(distinct(numbers, deep=False)) == len(numbers)


def sum_(numbers: List) -> int:
    total = 0
    for number in numbers:
        total = add(total, number)
    return total


def sum_exact(numbers: List) -> Word:
    total = 0
    for number in numbers:
        total = add_exact(total, number)
    return total


def product(numbers: List) -> Word:
    total = 1
    for number in numbers:
        total = multiply_exact(total, number)
    return total


def highest(items: List, keys: List, *, whole: bool) -> Word:
    best = 0
    for place in range(1, len(keys)):
        best = place if less(keys[best], keys[place], whole=whole) else best
    return items[best] if len(items) else None


def lowest(items: List, keys: List, *, whole: bool) -> Word:
    best = 0
    for place in range(1, len(keys)):
        best = place if less(keys[place], keys[best], whole=whole) else best
    return items[best] if len(items) else None


@inline
def max_(items: List, *, whole: bool) -> Word:
    return highest(items, items, whole=whole)


@inline
def min_(items: List, *, whole: bool) -> Word:
    return lowest(items, items, whole=whole)


def max_card(cards: List, worths: List, *, whole: bool) -> Word:
    best = 0
    for place in range(1, len(cards)):
        best = place if cards[best] is None or less(worths[best], worths[place], whole=whole) else best
    return cards[best] if len(cards) else None


def min_card(cards: List, worths: List, *, whole: bool) -> Word:
    best = 0
    for place in range(1, len(cards)):
        best = place if cards[best] is None or less(worths[place], worths[best], whole=whole) else best
    return cards[best] if len(cards) else None


def _scorers(scores: List, wanted: Word) -> List:
    seats = new_list(len(scores))
    for place in range(len(scores)):
        if scores[place] == wanted:
            append(seats, place + 1)
    return seats


def highest_scorers(scores: List) -> List:
    return _scorers(scores, max_(scores, whole=False))


def lowest_scorers(scores: List) -> List:
    return _scorers(scores, min_(scores, whole=False))

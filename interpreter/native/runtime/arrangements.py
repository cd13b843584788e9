"""The operations that sort and group items, or search through their combinations."""

from ...fuel import FULL_TANK, STEP
from .core import List, Trap, Word, inline, set_length
from .lists import copy, distinct, each_present, first_places, place_of
from .memory import add_pending, append, begin_pending, end_pending, finished, new_list, pay, section
from .numbers import add, add_exact, less, need

_SHORT = 16
"""So many items are sorted by insertion."""
_MOST_LEVELS = 256
_MOST_COVERED = 512
"""With more than these, searching a list could take far longer than is paid for."""


def _sort(items: List, keys: List, start: int, stop: int, *, whole: bool) -> None:
    """Both lists in place, and stably."""
    if stop - start <= _SHORT:
        for place in range(start + 1, stop):
            item, key, at = items[place], keys[place], place
            while at > start and less(key, keys[at - 1], whole=whole):
                items[at], keys[at] = items[at - 1], keys[at - 1]
                at -= 1
            items[at], keys[at] = item, key
        return
    middle = (start + stop) >> 1
    _sort(items, keys, start, middle, whole=whole)
    _sort(items, keys, middle, stop, whole=whole)
    early_items, early_keys = section(items, start, middle), section(keys, start, middle)
    early, late = 0, middle
    while early < len(early_keys):
        at = late - len(early_keys) + early
        if late < stop and less(keys[late], early_keys[early], whole=whole):
            items[at], keys[at] = items[late], keys[late]
            late += 1
        else:
            items[at], keys[at] = early_items[early], early_keys[early]
            early += 1


def sorted_by(items: List, keys: List, *, whole: bool) -> List:
    made = copy(items)
    _sort(made, copy(keys), 0, len(keys), whole=whole)
    return made


def sorted_(items: List, *, whole: bool) -> List:
    made = copy(items)
    _sort(made, made, 0, len(made), whole=whole)
    return made


def card_sets(lists: List) -> List:
    sets = new_list(len(lists))
    for cards in lists:
        is_set = _rises(need(cards))
        append(sets, cards if is_set else sorted_(distinct(each_present(cards), deep=False), whole=True))
    return distinct(sets, deep=True)


@inline
def _rises(numbers: List) -> bool:
    place = 1
    while place < len(numbers) and numbers[place - 1] < numbers[place]:
        place += 1
    return place >= len(numbers) and (not len(numbers) or numbers[0] is not None)


def groups(items: List, keys: List, *, deep: bool) -> List:
    firsts, found = first_places(keys, deep=deep), new_list(len(keys))
    by_first = new_list(len(keys))  # at first the size of each group, and then the group itself
    for place in range(len(keys)):
        by_first[place] = 0
        by_first[firsts[place]] += 1
    for place in range(len(keys)):
        if firsts[place] == place:
            by_first[place] = new_list(by_first[place])
            append(found, by_first[place])
        append(by_first[firsts[place]], items[place])
    return found


def _add_products(levels: List, chosen: List) -> None:
    length = len(chosen)
    if length == len(levels):
        add_pending(copy(chosen))
        return
    for each in levels[length]:
        append(chosen, each)
        _add_products(levels, chosen)
        set_length(chosen, length)


def runs(items: List, keys: List, shortest: int) -> List:
    ordered, numbers = copy(items), copy(keys)
    _sort(ordered, numbers, 0, len(numbers), whole=True)
    by_number, first = new_list(len(numbers)), 0
    for place in range(1, len(numbers) + 1):
        if place == len(numbers) or numbers[place] != numbers[place - 1]:
            numbers[len(by_number)] = numbers[place - 1]
            append(by_number, section(ordered, first, place))
            first = place
    levels, chosen, start = new_list(len(by_number)), new_list(len(by_number)), begin_pending()
    for low in range(len(by_number)):
        set_length(levels, 0)
        ways = 1
        while low + len(levels) < len(by_number) and numbers[low + len(levels)] == add(
            numbers[low], len(levels)
        ):
            ways = min(ways * len(by_number[low + len(levels)]), FULL_TANK)
            append(levels, by_number[low + len(levels)])
            pay(ways * (STEP + len(levels)) if len(levels) >= shortest else STEP)
            if len(levels) > _MOST_LEVELS:
                raise Trap
            if len(levels) >= shortest:
                _add_products(levels, chosen)
    return end_pending(start)


def _ways(count: int, size: int) -> int:
    """To choose so many of them, unless that is more than anyone can pay for."""
    ways = 1
    for taken in range(min(size, count - size)):
        ways = ways * (count - taken) // (taken + 1)
        if ways > FULL_TANK:
            raise Trap
    return ways


def subsets(items: List, fewest: int, most: int) -> List:
    fewest, most, total = max(fewest, 0), min(most, len(items)), 0
    for size in range(fewest, most + 1):
        pay(_ways(len(items), size) * (STEP + size))
        total += _ways(len(items), size)
    found, places = new_list(total), new_list(len(items))
    for size in range(fewest, most + 1):
        for place in range(size):
            places[place] = place
        while True:
            chosen = new_list(size)
            for place in range(size):
                chosen[place] = items[places[place]]
            append(found, finished(chosen, size))
            moving = size - 1
            while moving >= 0 and places[moving] == len(items) - size + moving:
                moving -= 1
            if moving < 0:
                break
            places[moving] += 1
            for place in range(moving + 1, size):
                places[place] = places[place - 1] + 1
    return found


def _add_multisets(kinds: List, place: int, left: int, chosen: List, size: int) -> None:
    """`left` is how many items there are in the kinds from this place on."""
    if place == len(kinds):
        add_pending(copy(chosen))
        return
    kind, length = kinds[place], len(chosen)
    taken = min(len(kind), size - length)
    while taken >= max(size - length - left + len(kind), 0):
        pay(STEP + size)
        for at in range(taken):
            append(chosen, kind[at])
        _add_multisets(kinds, place + 1, left - len(kind), chosen, size)
        set_length(chosen, length)
        taken -= 1


def multisets(kinds: List, fewest: int, most: int) -> List:
    if len(kinds) > _MOST_LEVELS:
        raise Trap
    total = 0
    for kind in kinds:
        total += len(kind)
    chosen, start = new_list(total), begin_pending()
    for size in range(max(fewest, 0), min(most, total) + 1):
        _add_multisets(kinds, 0, total, chosen, size)
    return end_pending(start)


def best_split(lists: List, worths: List, *, whole: bool) -> List:
    """The best total for each set of items that can be covered, grown one group at a time."""
    seen, covered = new_list(64), new_list(_MOST_COVERED)
    totals, chosen = new_list(_MOST_COVERED), new_list(_MOST_COVERED)
    append(covered, 0)
    totals[0], chosen[0] = 0, ()
    for place in range(len(lists)):
        group = need(lists[place])
        needs = _bits(group, seen)
        pay(len(group) + len(covered) * (STEP + len(seen) // STEP))
        for old in range(len(covered)):
            if covered[old] & needs:
                continue
            total, at = (
                add_exact(totals[old], worths[place]),
                place_of(covered[old] | needs, covered, deep=False),
            )
            if less(totals[at] if at >= 0 else 0, total, whole=whole):
                pay(4 * STEP)
                if at < 0:
                    at = len(covered)
                    if at == _MOST_COVERED:
                        raise Trap
                    append(covered, covered[old] | needs)
                totals[at], chosen[at] = total, _with(chosen[old], group)
    best = 0
    for at in range(len(covered)):
        best = at if less(totals[best], totals[at], whole=whole) else best
    return List(chosen[best])


def _bits(group: List, seen: List) -> int:
    """A bit for each item, by its place among those that have been seen."""
    bits = 0
    for each in group:
        place = place_of(each, seen, deep=False)
        if place < 0:
            place = len(seen)
            if place == 64:
                raise Trap
            append(seen, each)
        bits |= 1 << place
    return bits


def _with(items: List, last: Word) -> List:
    made = section(items, 0, len(items) + 1)
    made[len(items)] = last
    return made

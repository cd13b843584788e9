"""The operations, in Python. One that takes the state reads the cards, or pays for its work before doing it.

A list is a tuple, unless it is a zone's own. Those that are no more than a sign are in TEMPLATES.
"""

import itertools
import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from itertools import chain, combinations
from typing import Any, NoReturn

from ...dsl.base.diagnostics import Code
from ...dsl.base.limits import MAX_NUMBER, MAX_STORED_ITEMS
from ...dsl.base.numbers import Number, exact, write_number
from ..errors import Fault, NoEntry, NoValue
from ..fuel import STEP, exhausted, pay
from ..layout import State

Items = Sequence[Any]

TEMPLATES = {
    "not": "not {0}",
    "equal": "{0} == {1}",
    "unequal": "{0} != {1}",
    "less": "{0} < {1}",
    "at_most": "{0} <= {1}",
    "negate": "-{0}",
    "add": "{0} + {1}",
    "offset": "{0} + {1}",
    "subtract": "{0} - {1}",
    "multiply": "limited({0} * {1})",
    "add_exact": "limited({0} + {1})",
    "subtract_exact": "limited({0} - {1})",
    "multiply_exact": "limited({0} * {1})",
    "abs": "abs({0})",
    "larger": "max({0}, {1})",
    "smaller": "min({0}, {1})",
    "as_player": "counted({0}, {players}, 'player')",
    "as_team": "counted({0}, {teams}, 'team')",
    "copy": "tuple({0})",
    "or_empty": "{0} or ()",
    "first_side": "{0}[0]",
    "second_side": "{0}[1]",
    "left_of": "({0} + {1} - 1) % {players} + 1",
    "right_of": "({0} - {1} - 1) % {players} + 1",
    "cards": "S[{0}]",
    "zone": "S[{layout.where} + {0}]",
    "reversed": "S[{layout.reversed} + {0}]",
    "played_from": "S[{layout.origin} + {0}]",
    "list": "({all})",
    "empty": "not {0}",
    "nonempty": "not not {0}",
    "count": "len({0})",
    "first": "({0} or (None,))[0]",
    "last": "({0} or (None,))[-1]",
    "part": "{0}[{1}]",
    "in": "{0} in {1}",
    "same_items": "tuple({0}) == tuple({1})",
    "concatenate": "(*{0}, *{1})",
    "backwards": "tuple({0}[::-1])",
    "sum": "sum({0})",
}
"""`{0}` is an operand and `{all}` all of them; other fields are facts of the layout."""


def no_value() -> NoReturn:
    raise NoValue


def no_entry(key: Any) -> NoReturn:
    raise NoValue if key is None else NoEntry(about=key)


def _too_big() -> NoReturn:
    raise Fault("this makes a number that does not fit in 64 bits", Code.LIMIT)


def _in_order(compare: Callable[..., Any], *arguments: Any, **named: Any) -> Any:
    """Python's own comparing of numbers and lists of them, which refuses only none."""
    try:
        return compare(*arguments, **named)
    except TypeError:
        raise NoValue from None


def precedes(a: Items, b: Items) -> Any:
    return _in_order(tuple.__lt__, a, b)


# Numbers


def limited(number: Number) -> Number:
    if type(number) is int and -MAX_NUMBER <= number <= MAX_NUMBER:
        return number
    try:
        return exact(number)
    except OverflowError:
        _too_big()


def _divisor(number: Number) -> Number:
    if not number:
        raise Fault("this divides by zero")
    return number


def mod(a: int, b: int) -> Number:
    return a % _divisor(b)


def mod_exact(a: Number, b: Number) -> Number:
    return limited(a % _divisor(b))


def divide(a: Number, b: Number) -> Number:
    return limited(Fraction(a, _divisor(b)))


def distance(a: Number, b: Number) -> Number:
    apart = a - b if a > b else b - a
    return apart if type(apart) is int else limited(apart)


def power(base: Number, times: int) -> Number:
    if times < 0:
        raise Fault(f"a number cannot be multiplied {times} times; divide by its power")
    if times > MAX_NUMBER.bit_length() + 1 and abs(base) not in (0, 1):
        _too_big()
    return limited(base**times)


round_up, round_down = math.ceil, math.floor


# Conversions


def whole(number: Number | None) -> int | None:
    if isinstance(number, Fraction):
        raise Fault(
            f"a whole number is needed, and this is {write_number(number)}; use round_up or round_down"
        )
    return number


def as_number(value: Any) -> Any:
    if isinstance(value, str):
        raise Fault(f'a number is needed, and this is "{value}"', about=value)
    return value


def counted(number: int | None, most: int, what: str) -> int | None:
    if number is not None and not 1 <= number <= most:
        raise Fault(f"there is no {what} {number}: they go from 1 to {most}")
    return number


def among(value: Any, allowed: Items) -> Any:
    if value is not None and value not in allowed:
        raise Fault(
            f'this is "{value}", which is not one of {", ".join(map(str, allowed[:15]))}', about=value
        )
    return value


def among_or_number(value: Any, allowed: Items) -> Any:
    return among(value, allowed) if isinstance(value, str) else value


def within_limit(value: Any) -> Any:
    if type(value) is int and not -MAX_NUMBER - 1 <= value <= MAX_NUMBER:
        _too_big()
    return value


def storable(state: State, items: Items) -> Items:
    size, waiting = 0, [items]
    for inner in waiting:
        pay(state, 2 * len(inner))
        size += len(inner)
        if size > MAX_STORED_ITEMS:
            raise Fault(f"a list can be kept only up to {MAX_STORED_ITEMS:,} items", Code.LIMIT)
        for each in inner:
            waiting.append(each) if type(each) is tuple else within_limit(each)
    return items


def each_present(items: Items) -> Items:
    return no_value() if None in items else items


def charge(state: State, items: Items, ticks: int) -> Items:
    pay(state, len(items) * ticks)
    return items


def charge_nested(state: State, items: Items) -> Items:
    ticks = 4 * len(items)
    for each in items:
        if type(each) is tuple and each:
            if type(each[0]) is tuple or type(each[-1]) is tuple:
                charge_nested(state, each)
            else:
                ticks += len(each)
    pay(state, ticks)
    return items


# Seats


def highest_scorers(scores: Items) -> Items:
    return tuple([seat for seat, score in enumerate(scores, 1) if score == max(scores)])


def lowest_scorers(scores: Items) -> Items:
    return tuple([seat for seat, score in enumerate(scores, 1) if score == min(scores)])


# Lists


def single(value: Any) -> Items:
    return () if value is None else (value,)


def first_few(items: Items, count: int) -> Items:
    return tuple(items[: max(count, 0)])


def last_few(items: Items, count: int) -> Items:
    return tuple(items[-count:]) if count > 0 else ()


def item(items: Items, place: int) -> Any:
    return items[place - 1] if 1 <= place <= len(items) else None


def position(wanted: Any, items: Items) -> int | None:
    return items.index(wanted) + 1 if wanted in items else None


def range_(state: State, low: int, high: int) -> Items:
    pay(state, max(high - low, 0) * STEP)
    return tuple(range(low, high + 1))


def without(items: Items, unwanted: Items) -> Items:
    dropped = set(unwanted)
    return tuple([each for each in items if each not in dropped])


def rest(items: Items, taken: Items) -> Items:
    owed, kept = Counter(taken), []
    for each in items:
        owed[each] -= 1
        if owed[each] < 0:
            kept.append(each)
    return tuple(kept)


def flatten(lists: Items) -> Items:
    return tuple(chain.from_iterable(lists))


def distinct(items: Items) -> Items:
    return tuple(dict.fromkeys(items))


def choices(items: Items) -> Items:
    found = dict.fromkeys(items)
    found.pop(None, None)
    return tuple(found)


def card_sets(lists: Items) -> Items:
    return distinct([sorted_(set(each_present([cards])[0])) for cards in lists])


def _starting(items: Items, wanted: Any, skip: int) -> Items:
    if wanted not in items:
        raise Fault("the list does not hold the item that it should start from")
    place = items.index(wanted) + skip
    return (*items[place:], *items[:place])


def starting_with(items: Items, wanted: Any) -> Items:
    return _starting(items, wanted, 0)


def starting_after(items: Items, wanted: Any) -> Items:
    return _starting(items, wanted, 1)


def sorted_(items: Iterable[Any]) -> Items:
    return tuple(_in_order(sorted, items))


def sum_exact(numbers: Iterable[Number]) -> Number:
    total: Number = 0
    for number in numbers:
        total = limited(total + number)
    return total


def product(numbers: Iterable[Number]) -> Number:
    total: Number = 1
    for number in numbers:
        total = limited(total * number)
    return total


def max_(items: Items) -> Any:
    return _in_order(max, items) if items else None


def min_(items: Items) -> Any:
    return _in_order(min, items) if items else None


def all_same(items: Items) -> bool:
    return len(set(items)) < 2


def consecutive(numbers: Items) -> bool:
    if len(set(numbers)) < len(numbers):
        return False
    return not numbers or bool(len(numbers) == max(each_present(numbers)) - min(numbers) + 1)


def subsets(state: State, items: Items, fewest: int, most: int) -> Items:
    sizes = range(max(fewest, 0), min(most, len(items)) + 1)
    for size in sizes:
        # Past this, even counting them would be slow.
        if min(size, len(items) - size) > 64:
            exhausted()
        pay(state, math.comb(len(items), size) * (STEP + size))
    return tuple(chain.from_iterable([combinations(items, size) for size in sizes]))


def multisets(state: State, kinds: Items, fewest: int, most: int) -> Items:
    """By size, each way to take the first few of each kind. It pays for every way that it begins."""
    total, found = sum(map(len, kinds)), []
    for size in range(max(fewest, 0), min(most, total) + 1):
        ways: list[tuple[Any, ...]] = [()]
        left = total
        for kind in kinds:
            left, longer = left - len(kind), []
            for way in ways:
                for taken in range(min(len(kind), size - len(way)), max(size - len(way) - left, 0) - 1, -1):
                    pay(state, STEP + size)
                    longer.append((*way, *kind[:taken]))
            ways = longer
        found += ways
    return tuple(found)


# Items with their keys


def max_card(cards: Items, worths: Items) -> int | None:
    found = best = None
    for card, worth in zip(cards, worths, strict=True):
        if found is None or worth > best:
            found, best = card, worth
    return found


def min_card(cards: Items, worths: Items) -> int | None:
    found = best = None
    for card, worth in zip(cards, worths, strict=True):
        if found is None or worth < best:
            found, best = card, worth
    return found


def highest(items: Items, keys: Items) -> Any:
    return items[keys.index(_in_order(max, keys))] if items else None


def lowest(items: Items, keys: Items) -> Any:
    return items[keys.index(_in_order(min, keys))] if items else None


def sorted_by(items: Items, keys: Items) -> Items:
    return tuple([items[place] for place in _in_order(sorted, range(len(keys)), key=keys.__getitem__)])


def _grouped(items: Items, keys: Items) -> dict[Any, list[Any]]:
    found: dict[Any, list[Any]] = {}
    for each, key in zip(items, keys, strict=True):
        found.setdefault(key, []).append(each)
    return found


def groups(items: Items, keys: Items) -> Items:
    return tuple(map(tuple, _grouped(items, keys).values()))


def runs(state: State, items: Items, keys: Items, shortest: int) -> Items:
    by_number = _grouped(items, keys)
    found: list[tuple[Any, ...]] = []
    for low in sorted(by_number):
        levels: list[list[Any]] = []
        ways = 1
        while low + len(levels) in by_number:
            levels.append(by_number[low + len(levels)])
            ways *= len(levels[-1])
            is_long_enough = len(levels) >= shortest
            pay(state, ways * (STEP + len(levels)) if is_long_enough else STEP)
            if is_long_enough:
                found.extend(itertools.product(*levels))
    return tuple(found)


def best_split(state: State, lists: Items, worths: Items) -> Items:
    """The best total for each set of items that can be covered, grown one group at a time."""
    bits: dict[Any, int] = {}
    covered: dict[int, tuple[Number, tuple[Any, ...]]] = {0: (0, ())}
    for group, worth in zip(each_present(lists), worths, strict=True):
        needs = sum(bits.setdefault(each, 1 << len(bits)) for each in set(group))
        pay(state, len(group) + len(covered) * (STEP + len(bits) // STEP))
        for taken, (total, chosen) in list(covered.items()):
            if not taken & needs and total + worth > covered.get(taken | needs, (0,))[0]:
                pay(state, 4 * STEP)
                covered[taken | needs] = limited(total + worth), (*chosen, group)
    return max(covered.values(), key=lambda each: each[0])[1]

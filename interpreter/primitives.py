"""What compiled expressions call. Whatever takes the state pays for its work before doing it.

A list is a Python list, tuple or range; inside another list or a variable it is always a tuple.
"""

import math
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import chain, combinations, product
from operator import itemgetter
from typing import Any, NoReturn

from ..dsl.base.diagnostics import Code
from ..dsl.base.limits import MAX_LEGAL_ACTIONS, MAX_NUMBER, MAX_STORED_ITEMS, MAX_WORK
from ..dsl.base.numbers import TOO_BIG, Number, exact, write_number
from .errors import Fault
from .layout import FUEL, State

# Work is counted in ticks, of about one Python operation. A step is a loop's round or a statement.
STEP = 8
FULL_TANK = MAX_WORK * STEP

Items = Sequence[Any]
Worth = Mapping[int, Number]
Ranked = Sequence[tuple[Any, Any]]

_key = itemgetter(0)


def exhausted() -> NoReturn:
    cause = "a loop may never end, or a search be too wide"
    raise Fault(f"this takes more than {MAX_WORK:,} steps with no decision; {cause}", Code.LIMIT)


def too_big() -> NoReturn:
    raise OverflowError(TOO_BIG)


def too_many_actions() -> NoReturn:
    raise Fault(f"this allows more than {MAX_LEGAL_ACTIONS:,} actions at once", Code.LIMIT)


def pay(state: State, ticks: int) -> None:
    state[FUEL] -= ticks
    if state[FUEL] < 0:
        exhausted()


def charge(state: State, items: Items, ticks: int) -> Items:
    state[FUEL] -= len(items) * ticks
    if state[FUEL] < 0:
        exhausted()
    return items


def charge_nested(state: State, items: Items) -> Items:
    for item in charge(state, items, STEP):
        if item and isinstance(item, tuple):
            charge_nested(state, item) if isinstance(item[0], tuple) else pay(state, len(item))
    return items


def storable(state: State, items: Items) -> tuple[Any, ...]:
    size = 0
    waiting = [tuple(charge(state, items, 1))]
    stored = waiting[0]
    while waiting:
        inner = charge(state, waiting.pop(), 4)
        size += len(inner)
        if size > MAX_STORED_ITEMS:
            raise Fault(f"a list can be kept only up to {MAX_STORED_ITEMS:,} items", Code.LIMIT)
        waiting.extend(item for item in inner if type(item) is tuple)
        if any(type(item) is int and abs(item) > MAX_NUMBER for item in inner):
            too_big()
    return stored


def present(value: Any) -> Any:
    if value is None:
        raise TypeError
    return value


def whole(number: Number | None) -> int | None:
    if isinstance(number, Fraction):
        raise Fault(
            f"a whole number is needed, and this is {write_number(number)}; use round_up or round_down"
        )
    return number


def as_number(value: Any) -> Any:
    if isinstance(value, str):
        raise Fault(f'a number is needed, and this is "{value}"')
    return value


def counted(number: int | None, most: int, what: str) -> int | None:
    if number is not None and not 1 <= number <= most:
        raise Fault(f"there is no {what} {number}: they go from 1 to {most}")
    return number


def one_of(value: Any, allowed: Collection[Any]) -> Any:
    if value is not None and value not in allowed:
        raise Fault(f'this is "{value}", which is not one of {", ".join(sorted(map(str, allowed))[:15])}')
    return value


def one_of_or_number(value: Any, allowed: Collection[Any]) -> Any:
    return one_of(value, allowed) if isinstance(value, str) else value


def divide(a: Number, b: Number) -> Number:
    return exact(Fraction(present(a), present(b)))


def power(base: Number, times: int) -> Number:
    if times < 0:
        raise Fault(f"a number cannot be multiplied {times} times; divide by its power")
    if times > MAX_NUMBER.bit_length() + 1 and abs(base) not in (0, 1):
        too_big()
    return exact(base**times)


def sum_exact(numbers: Iterable[Number]) -> Number:
    total: Number = 0
    for number in numbers:
        total = exact(total + number)
    return total


def numbers_from(state: State, low: int, high: int) -> range:
    pay(state, max(high - low, 0) * STEP)
    return range(low, high + 1)


# Piles are short, and for a few cards these plain loops beat the built-ins with their keyword arguments.


def total(cards: Items, worth: Worth) -> Number:
    found: Number = 0
    for card in cards:
        found += worth[card]
    return found


def dearest(cards: Items, worth: Worth) -> int | None:
    found = None
    for card in cards:
        if found is None or worth[card] > worth[found]:
            found = card
    return found


def cheapest(cards: Items, worth: Worth) -> int | None:
    found = None
    for card in cards:
        if found is None or worth[card] < worth[found]:
            found = card
    return found


def last_few(items: Items, count: int) -> Items:
    return items[-count:] if count > 0 else ()


def item(items: Items, place: int) -> Any:
    return items[place - 1] if 1 <= place <= len(items) else None


def position(wanted: Any, items: Items) -> int | None:
    return items.index(wanted) + 1 if wanted in items else None


def single(value: Any) -> Items:
    return () if value is None else (value,)


def without(items: Items, unwanted: Items) -> Items:
    dropped = set(unwanted)
    return [each for each in items if each not in dropped]


def distinct(items: Items) -> Items:
    return list(dict.fromkeys(items))


def choices(items: Items) -> Items:
    return [each for each in dict.fromkeys(items) if each is not None]


def card_sets(lists: Items) -> Items:
    return distinct([tuple(sorted(set(cards))) for cards in lists])


def flatten(lists: Items) -> Items:
    return list(chain.from_iterable(lists))


def starting_at(items: Items, wanted: Any, skip: int) -> Items:
    if wanted not in items:
        raise Fault("the list does not hold the item that it should start from")
    place = items.index(present(wanted)) + skip
    return (*items[place:], *items[:place])


def consecutive(numbers: Items) -> bool:
    return not numbers or len(set(numbers)) == len(numbers) == max(numbers) - min(numbers) + 1


def best(choose: Callable[..., Any], pairs: Ranked) -> Any:
    return choose(pairs, key=_key)[1] if pairs else None


def sorted_by(pairs: Ranked) -> Items:
    return [each for _, each in sorted(pairs, key=_key)]


def _grouped(pairs: Ranked) -> dict[Any, list[Any]]:
    found: dict[Any, list[Any]] = {}
    for key, each in pairs:
        found.setdefault(key, []).append(each)
    return found


def groups(pairs: Ranked) -> Items:
    return [tuple(group) for group in _grouped(pairs).values()]


def scorers(choose: Callable[..., Any], scores: Items) -> Items:
    wanted = choose(scores)
    return [seat for seat, score in enumerate(scores, 1) if score == wanted]


def subsets(state: State, items: Items, fewest: int, most: int) -> Items:
    sizes = range(max(fewest, 0), min(most, len(items)) + 1)
    for size in sizes:
        # Past this, even counting them would be slow.
        if min(size, len(items) - size) > 64:
            exhausted()
        pay(state, math.comb(len(items), size) * (STEP + size))
    return [chosen for size in sizes for chosen in combinations(items, size)]


def runs(state: State, pairs: Ranked, shortest: int) -> Items:
    by_number = _grouped(pairs)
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
                found.extend(product(*levels))
    return found


def best_split(state: State, pairs: Ranked) -> Items:
    """The best total for each set of items that can be covered, grown one group at a time."""
    bits: dict[Any, int] = {}
    covered: dict[int, tuple[Number, tuple[Any, ...]]] = {0: (0, ())}
    for worth, group in pairs:
        needs = sum(bits.setdefault(each, 1 << len(bits)) for each in set(group))
        pay(state, len(covered) * (STEP + len(bits) // STEP))
        for taken, (total, chosen) in list(covered.items()):
            if not taken & needs and total + worth > covered.get(taken | needs, (0,))[0]:
                pay(state, 4 * STEP)
                covered[taken | needs] = exact(total + worth), (*chosen, group)
    return max(covered.values(), key=_key)[1]

"""The operations on numbers and other single values. `whole` says that no operand is a fraction or a list."""

from .core import BELOW_BITS, FRACTION, GAME, LOWEST, MOST_ABOVE, UNSET, List, Trap, Word, inline, is_below
from .memory import is_list


@inline
def holds(truth: Word) -> bool:
    """None is below 0, and so counts as false."""
    return bool(truth > 0)


@inline
def need(value: Word) -> Word:
    if value is None:
        raise Trap
    return value


@inline
def is_unset(value: Word) -> bool:
    return bool(value == UNSET)


@inline
def not_(truth: Word) -> bool:
    return not holds(truth)


@inline
def equal(a: Word, b: Word) -> bool:
    return bool(a == b)


@inline
def unequal(a: Word, b: Word) -> bool:
    return bool(a != b)


@inline
def offset(a: int, b: int) -> int:
    return a + b


@inline
def add(a: int, b: int) -> int:
    total = a + b
    if (a ^ total) & (b ^ total) < 0 or total < LOWEST:
        raise Trap
    return total


@inline
def subtract(a: int, b: int) -> int:
    rest = a - b
    if (a ^ b) & (a ^ rest) < 0 or rest < LOWEST:
        raise Trap
    return rest


@inline
def multiply(a: int, b: int) -> int:
    return a * b if is_below((a + 2**30) | (b + 2**30), 2**31) else _large_product(a, b)


def _large_product(a: int, b: int) -> int:
    product = a * b
    if product < LOWEST or (a and product // a != b):
        raise Trap
    return product


@inline
def mod(a: int, b: int) -> int:
    """WebAssembly itself traps if `b` is 0."""
    rest = a % b
    return rest + b if rest and rest ^ b < 0 else rest


@inline
def _above(number: Word) -> int:
    return int(number if number >= LOWEST else (number - FRACTION >> BELOW_BITS) - MOST_ABOVE)


@inline
def _below(number: Word) -> int:
    return int(1 if number >= LOWEST else number & 2**BELOW_BITS - 1)


def _ratio(above: int, below: int) -> Word:
    if not below:
        raise Trap
    common, rest = max(above, -above), max(below, -below)
    while rest:
        common, rest = rest, common % rest
    common = -common if below < 0 else common
    above, below = above // common, below // common
    if below == 1 and above >= LOWEST:
        return above
    if not is_below(above + MOST_ABOVE, 2 * MOST_ABOVE) or below >> BELOW_BITS:
        raise Trap
    return FRACTION + (above + MOST_ABOVE << BELOW_BITS) + below


def as_float(number: Word) -> float:
    return float(_above(number)) / float(_below(number))


@inline
def add_exact(a: Word, b: Word) -> Word:
    return add(a, b) if min(a, b) >= LOWEST else _add_fractions(a, b)


def _add_fractions(a: Word, b: Word) -> Word:
    return _ratio(add(multiply(_above(a), _below(b)), multiply(_above(b), _below(a))), _below(a) * _below(b))


@inline
def negate(a: Word) -> Word:
    return subtract(0, a) if a >= LOWEST else _ratio(-_above(a), _below(a))


def subtract_exact(a: Word, b: Word) -> Word:
    return subtract(a, b) if min(a, b) >= LOWEST else _add_fractions(a, negate(b))


def multiply_exact(a: Word, b: Word) -> Word:
    return _ratio(multiply(_above(a), _above(b)), _below(a) * _below(b))


def divide(a: Word, b: Word) -> Word:
    return _ratio(multiply(_above(a), _below(b)), multiply(_below(a), _above(b)))


def mod_exact(a: Word, b: Word) -> Word:
    return subtract_exact(a, multiply_exact(b, round_down(divide(a, b))))


def power(base: Word, times: int) -> Word:
    if times < 0:
        raise Trap
    # So many more factors make any other number too large, and leave 0, 1 and -1 as they are.
    result = 1
    for _ in range(times if times < 64 else 64 + times % 2):
        result = multiply_exact(result, base)
    return result


@inline
def abs_(a: Word, *, whole: bool) -> Word:
    return max(a, -a) if whole else negate(a) if _above(a) < 0 else a


@inline
def distance(a: Word, b: Word, *, whole: bool) -> Word:
    return abs_(subtract(a, b) if whole else subtract_exact(a, b), whole=whole)


def round_down(a: Word) -> int:
    return (_above(a) - mod(_above(a), _below(a))) // _below(a)


def round_up(a: Word) -> int:
    return round_down(a) + int(a < LOWEST)


def order(a: Word, b: Word) -> int:
    """Below 0 if the first comes first. Lists compare item by item."""
    if is_list(a) and is_list(b):
        for place in range(min(len(a), len(b))):
            if a[place] != b[place]:
                found = order(a[place], b[place])
                if found:
                    return found
        return len(a) - len(b)
    if min(a, b) < FRACTION:
        raise Trap
    if min(a, b) < LOWEST:
        a, b = multiply(_above(a), _below(b)), multiply(_above(b), _below(a))
    return int(a > b) - int(a < b)


@inline
def less(a: Word, b: Word, *, whole: bool) -> bool:
    return bool(a < b) if whole or min(a, b) >= LOWEST else order(a, b) < 0


@inline
def at_most(a: Word, b: Word, *, whole: bool) -> bool:
    return not less(b, a, whole=whole)


@inline
def precedes(a: List, b: List) -> bool:
    return order(a, b) < 0


@inline
def larger(a: Word, b: Word, *, whole: bool) -> Word:
    return max(a, b) if whole else b if less(a, b, whole=False) else a


@inline
def smaller(a: Word, b: Word, *, whole: bool) -> Word:
    return min(a, b) if whole else b if less(b, a, whole=False) else a


@inline
def whole_(number: Word) -> Word:
    if number < LOWEST and number is not None:
        raise Trap
    return number


@inline
def as_number(value: Word) -> Word:
    return whole_(value)


@inline
def _counted(number: Word, most: int) -> Word:
    if not is_below(number - 1, most) and number is not None:
        raise Trap
    return number


@inline
def as_player(number: Word) -> Word:
    return _counted(number, GAME.players)


@inline
def as_team(number: Word) -> Word:
    return _counted(number, GAME.teams)


def among(value: Word, allowed: List) -> Word:
    for each in allowed:
        if each == value:
            return value
    if value is not None:
        raise Trap
    return value


@inline
def among_or_number(value: Word, allowed: List) -> Word:
    return value if value >= FRACTION else among(value, allowed)


@inline
def within_limit(value: Word) -> Word:
    """One that is not has trapped already."""
    return value


@inline
def first_side(pair: List) -> Word:
    return pair[0]


@inline
def second_side(pair: List) -> Word:
    return pair[1]


@inline
def left_of(seat: int, steps: int) -> int:
    moved = seat + (steps if is_below(steps, GAME.players) else mod(steps, GAME.players))
    return moved - GAME.players * (moved > GAME.players)


@inline
def right_of(seat: int, steps: int) -> int:
    return left_of(seat, GAME.players - mod(steps, GAME.players))


@inline
def entry(values: List, first_key: Word, key: Word) -> Word:
    """Of a table whose keys lie close together. It has UNSET in the gaps."""
    if not is_below(key - first_key, len(values)) or is_unset(values[key - first_key]):
        raise Trap
    return values[key - first_key]


def searched_entry(values: List, keys: List, key: Word) -> Word:
    """Of any other table. Its keys rise."""
    low, high = 0, len(keys) - 1
    while low < high:
        middle = (low + high) >> 1
        low, high = (middle + 1 if keys[middle] < key else low), (high if keys[middle] < key else middle)
    if keys[low] != key or is_unset(values[low]):
        raise Trap
    return values[low]

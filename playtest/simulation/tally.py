"""Sums over games, from which every figure and every interval follows.

Each figure is a ratio of two columns that have a number for each game, such as wins over finished games. A
tally keeps only the sums of their products. Those are whole numbers, so they do not depend on how the games
were shared out, and they take no more room as games are added.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from heapq import nsmallest
from itertools import combinations_with_replacement, compress
from operator import mul
from typing import Any, NamedTuple

from ...interpreter.engine import DRAWN, Board, Doubts, Outcomes
from .outcomes import Group, Setup, group_of

MAX_GROUPS = 100
"""How many endings, or values of one measure's `by`, are told apart. Those that sort first are kept."""

_PARTS_OF_ONE = 10**12
"""Scores and measures are summed in these, since a sum of exact fractions can grow without end."""


class Key(NamedTuple):
    """Names a column, and the figure that has it on top."""

    kind: str
    name: str = ""
    group: Group = ()

    @property
    def among(self) -> "Key":
        """The column that says which games count."""
        if self.kind == "measure":
            return Key("measured", self.name, self.group)
        return PLAYED if self == UNFINISHED else FINISHED

    @property
    def per(self) -> "Key":
        """The column that this one is divided by."""
        return LENGTH if self == CHOICES else self.among

    @property
    def unit(self) -> int:
        return _PARTS_OF_ONE if self.kind in ("score", "measure") else 1


PLAYED, FINISHED, UNFINISHED = Key("played"), Key("finished"), Key("unfinished")
DRAWS, SHARED_WINS, LENGTH, CHOICES = Key("draws"), Key("shared_wins"), Key("length"), Key("choices")
_DIVISORS = ("played", "finished", "measured")

Column = tuple[int, Key]
"""The number of a setup, and one of its keys."""


class _Values(NamedTuple):
    """A column's number for each game, times `factor`. As bytes, each is 0 or 1."""

    numbers: Sequence[int]
    factor: int
    total: int


class _Unmeasured:
    """In place of the `by` of a measure that is none."""


class Tally:
    """The same games under one or more setups. Each later setup is paired with the first."""

    def __init__(self) -> None:
        self.games = 0
        self.replayed = 0
        """The games that native code gave up, and the reference played again."""
        self.slow_because: set[str] = set()
        """Why native code could not be used at all."""
        self.doubts: defaultdict[int, Doubts] = defaultdict(Doubts)
        """For each setup in which a seat searches."""
        self.decisions: Counter[int] = Counter()
        self.lengths: defaultdict[int, Counter[int]] = defaultdict(Counter)
        self.totals: Counter[Column] = Counter()
        self._products: Counter[tuple[Column, Column]] = Counter()
        self._groups: defaultdict[Key, set[Group]] = defaultdict(set)

    @classmethod
    def of(cls, setups: Sequence[Setup], outcomes: Sequence[Outcomes]) -> "Tally":
        """`outcomes` has the same games, in the same order, for each setup."""
        tally = cls()
        tally.games = len(outcomes[0].endings)
        columns: dict[Column, _Values] = {}
        figures: set[Key] = set()  # also those that are 0 in all these games, whose divisors still count
        for number, (setup, games) in enumerate(zip(setups, outcomes, strict=True)):
            own = _columns(setup, games)
            tally.decisions[number] = sum(games.decisions)
            tally.lengths[number].update(compress(games.decisions, own[FINISHED].numbers))
            for key, column in own.items():
                if key.kind not in _DIVISORS:
                    figures.add(key)
                if key.group:
                    tally._groups[Key(key.kind, key.name)].add(key.group)
                if column.total or any(column.numbers):
                    columns[number, key] = column
                    tally.totals[number, key] = column.total
        for key in figures:
            for number in range(len(setups)):
                involved = {(each, part) for each in (0, number) for part in (key, key.per)} & columns.keys()
                for one, other in combinations_with_replacement(sorted(involved), 2):
                    if (one, other) not in tally._products:
                        tally._products[one, other] = _product(columns[one], columns[other])
        return tally

    def add(self, other: "Tally") -> None:
        self.games += other.games
        self.replayed += other.replayed
        self.slow_because |= other.slow_because
        for number, doubts in other.doubts.items():
            self.doubts[number].add(doubts)
        self.decisions.update(other.decisions)
        self.totals.update(other.totals)
        self._products.update(other._products)
        for number, lengths in other.lengths.items():
            self.lengths[number].update(lengths)
        for family, groups in other._groups.items():
            self._groups[family] |= groups
            if surplus := set(sorted(self._groups[family])[MAX_GROUPS:]):
                self._groups[family] -= surplus
                self._forget({family._replace(group=group) for group in surplus})

    def _forget(self, keys: set[Key]) -> None:
        for column in [column for column in self.totals if column[1] in keys]:
            del self.totals[column]
        for pair in [pair for pair in self._products if pair[0][1] in keys or pair[1][1] in keys]:
            del self._products[pair]

    def groups(self, family: Key) -> list[Key]:
        return [family._replace(group=group) for group in sorted(self._groups.get(family, ()))]

    def product(self, one: Column, other: Column) -> int:
        return self._products[min(one, other), max(one, other)]


def _product(one: _Values, other: _Values) -> int:
    if isinstance(other.numbers, bytes):
        one, other = other, one
    if not isinstance(one.numbers, bytes):
        return one.factor * other.factor * sum(map(mul, one.numbers, other.numbers))
    if one is other or one.total == len(one.numbers):
        return other.total
    return other.factor * sum(compress(other.numbers, one.numbers))


class _Kinds:
    """A column that has few different values, from which many columns of flags are made."""

    def __init__(self, column: Sequence[Any]) -> None:
        self.values = list(set(column))
        self._places = list(
            map({value: place for place, value in enumerate(self.values)}.__getitem__, column)
        )
        self._bytes = bytes(self._places) if len(self.values) <= 256 else None

    def flags(self, test: Callable[[Any], object]) -> _Values:
        answers = bytes(bool(test(value)) for value in self.values)
        flags = (
            self._bytes.translate(answers.ljust(256))
            if self._bytes
            else bytes(map(answers.__getitem__, self._places))
        )
        return _Values(flags, 1, flags.count(1))


def _where(column: Sequence[Any], counted: _Values, otherwise: object) -> Sequence[Any]:
    if counted.total == len(column):
        return column
    return [value if counts else otherwise for value, counts in zip(column, counted.numbers, strict=True)]


def _numbers(column: Sequence[Any], counted: _Values, unit: int = 1) -> _Values:
    """In so many parts of one, and 0 where the game does not count."""
    numbers = _where(column, counted, 0)
    if unit > 1 and not all(isinstance(number, int) for number in set(numbers)):
        parts = {number: round(number * unit) for number in set(numbers)}
        numbers, unit = list(map(parts.__getitem__, numbers)), 1
    return _Values(numbers, unit, unit * sum(numbers))


def _columns(setup: Setup, games: Outcomes) -> dict[Key, _Values]:
    """An unfinished game is 0 in every column but `played` and `unfinished`."""
    rules, board, endings = setup.rules, Board(setup.rules), _Kinds(games.endings)
    finished = endings.flags(lambda ending: ending is not None)
    winners = _Kinds(_where(games.winners, finished, None))
    columns = {
        PLAYED: endings.flags(lambda ending: True),
        FINISHED: finished,
        UNFINISHED: endings.flags(lambda ending: ending is None),
        LENGTH: _numbers(games.decisions, finished),
        CHOICES: _numbers(games.choices, finished),
    }
    for seat, scores in zip(board.seats, games.scores, strict=True):
        columns[Key("win", str(seat))] = winners.flags(partial(_holds, seat))
        columns[Key("score", str(seat))] = _numbers(scores, finished, _PARTS_OF_ONE)
    if rules.players > 1:
        columns[SHARED_WINS] = winners.flags(lambda seats: len(set(map(board.side, seats or ()))) > 1)
        columns[DRAWS] = winners.flags(lambda seats: seats == ())
    elif rules.ruleset.has_draws:
        columns[DRAWS] = winners.flags(lambda seats: seats == DRAWN)
    for (kind, name), times in zip(board.counters, games.fired, strict=True):
        columns[Key(kind, name)] = _numbers(times, finished)
    for group, flags in _grouped(endings, None).items():
        columns[Key("ending", "", group)] = flags
    for (name, measure), (values, by) in zip(rules.ruleset.measures.items(), games.measures, strict=True):
        taken = _Kinds(values).flags(lambda value: value is not None)
        groups = _grouped(_Kinds(_where(by, taken, _Unmeasured)), _Unmeasured) if measure.by else {}
        for group, flags in ({(): taken} | groups).items():
            columns[Key("measure", name, group)] = _numbers(values, flags, _PARTS_OF_ONE)
            columns[Key("measured", name, group)] = flags
    return columns


def _grouped(column: _Kinds, ignored: object) -> dict[Group, _Values]:
    groups = {value: group_of(value) for value in column.values if value is not ignored}
    kept = nsmallest(MAX_GROUPS, set(groups.values()))
    return {group: column.flags(partial(_maps_to, groups, group)) for group in kept}


def _holds(seat: int, seats: tuple[int, ...] | None) -> bool:
    return seat in (seats or ())


def _maps_to(mapping: dict[Any, Any], wanted: Any, value: Any) -> bool:
    return bool(mapping.get(value) == wanted)

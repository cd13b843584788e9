"""Sums over games, from which every figure and every interval follows.

Each figure is a ratio of two columns that have a number for each game, such as wins over finished games. A
tally keeps only the sums of their products. Those are whole numbers, so they do not depend on how the games
were shared out, and they take no more room as games are added.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from heapq import nsmallest
from itertools import combinations_with_replacement
from operator import mul
from typing import NamedTuple

from ...dsl.base.numbers import Number
from ...interpreter.engine import Board
from .outcomes import Group, Outcome, Setup, group_of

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
_Columns = dict[Key, Sequence[int]]


class Tally:
    """The same games under one or more setups. Each later setup is paired with the first."""

    def __init__(self) -> None:
        self.games = 0
        self.decisions: Counter[int] = Counter()
        self.lengths: defaultdict[int, Counter[int]] = defaultdict(Counter)
        self.totals: Counter[Column] = Counter()
        self._products: Counter[tuple[Column, Column]] = Counter()
        self._groups: defaultdict[Key, set[Group]] = defaultdict(set)

    @classmethod
    def of(cls, setups: Sequence[Setup], outcomes: Sequence[Sequence[Outcome]]) -> "Tally":
        """`outcomes` has the same games, in the same order, for each setup."""
        tally = cls()
        tally.games = len(outcomes[0])
        columns: dict[Column, Sequence[int]] = {}
        figures: set[Key] = set()  # also those that are 0 in all these games, whose divisors still count
        for number, (setup, games) in enumerate(zip(setups, outcomes, strict=True)):
            tally.decisions[number] = sum([game.decisions for game in games])
            tally.lengths[number].update([game.decisions for game in games if game.ending is not None])
            for key, column in _columns(setup, games).items():
                if key.kind not in _DIVISORS:
                    figures.add(key)
                if key.group:
                    tally._groups[Key(key.kind, key.name)].add(key.group)
                if any(column):
                    columns[number, key] = column
                    tally.totals[number, key] = sum(column)
        for key in figures:
            for number in range(len(setups)):
                involved = {(each, part) for each in (0, number) for part in (key, key.per)} & columns.keys()
                for one, other in combinations_with_replacement(sorted(involved), 2):
                    if (one, other) not in tally._products:
                        tally._products[one, other] = sum(map(mul, columns[one], columns[other]))
        return tally

    def add(self, other: "Tally") -> None:
        self.games += other.games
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


def _columns(setup: Setup, games: Sequence[Outcome]) -> _Columns:
    """An unfinished game is 0 in every column but `played` and `unfinished`."""
    if not games:
        return {}
    rules, board = setup.rules, Board(setup.rules)
    no_measures = ((None, ()),) * len(rules.ruleset.measures)
    blank = Outcome(None, (), 0, 0, (0,) * rules.players, (0,) * len(board.counters), no_measures)
    counted = [blank if game.ending is None else game for game in games]
    endings, winners, decisions, choices, scores, fired, measures = zip(*counted, strict=True)
    columns: _Columns = {
        PLAYED: [1] * len(games),
        FINISHED: [ending is not None for ending in endings],
        UNFINISHED: [ending is None for ending in endings],
        LENGTH: decisions,
        CHOICES: choices,
    }
    for seat, column in enumerate(zip(*scores, strict=True), 1):
        columns[Key("win", str(seat))] = [seat in seats for seats in winners]
        columns[Key("score", str(seat))] = _in_parts(column)
    if rules.players > 1:
        shared = {seats for seats in set(winners) if len(set(map(board.side, seats))) > 1}
        columns[SHARED_WINS] = [seats in shared for seats in winners]
        columns[DRAWS] = [not game.winners and game is not blank for game in counted]
    for (kind, name), column in zip(board.counters, zip(*fired, strict=True), strict=True):
        columns[Key(kind, name)] = column
    for text in nsmallest(MAX_GROUPS, set(endings) - {None}):
        columns[Key("ending", "", group_of(text))] = [ending == text for ending in endings]
    for name, taken in zip(rules.ruleset.measures, zip(*measures, strict=True), strict=True):
        columns |= _measure_columns(name, taken)
    return columns


def _measure_columns(name: str, taken: Sequence[tuple[Number | None, Group]]) -> _Columns:
    values = _in_parts([value or 0 for value, _ in taken])
    places: defaultdict[Group, list[int]] = defaultdict(list)
    for place, (value, group) in enumerate(taken):
        if value is not None:
            places[group].append(place)
    places[()] = [place for place, (value, _) in enumerate(taken) if value is not None]
    columns: _Columns = {}
    for group in nsmallest(MAX_GROUPS + 1, places):
        column, counted = [0] * len(taken), [0] * len(taken)
        for place in places[group]:
            column[place], counted[place] = values[place], 1
        columns[Key("measure", name, group)], columns[Key("measured", name, group)] = column, counted
    return columns


def _in_parts(numbers: Sequence[Number]) -> list[int]:
    return [n * _PARTS_OF_ONE if isinstance(n, int) else round(n * _PARTS_OF_ONE) for n in numbers]

"""Watches one game: what was offered and taken, who led, and a sample of its decisions to try again."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from random import Random
from typing import NamedTuple

from ...dsl.base.numbers import Number
from ...interpreter.engine import Fork, Move
from .shares import Side, shares

MOST_POSITIONS = 400
"""Of one game."""


class MoveKind(NamedTuple):
    """An action with one kind of card, which is the number of its first copy, or with none."""

    action: str
    card: int | None


def kinds_of(move: Move) -> list[MoveKind]:
    """A move of several cards counts for each."""
    return [MoveKind(move.action, card) for card in move.cards or [None]]


@dataclass(slots=True)
class Sums:
    """What one game shows of one kind of move."""

    offered: int = 0
    taken: int = 0
    by_chance: float = 0.0
    """How often `random` would have taken it."""
    tried: int = 0
    advantage: float = 0.0
    """Summed over the decisions at which it was tried."""


class Race(NamedTuple):
    """How the lead went in one game."""

    half_time_leader: int | None
    """The place of the side, if one was ahead alone."""
    changes: int


class Chronicle:
    def __init__(self, sides: Sequence[Side], seed: int) -> None:
        self._sides, self._draw = sides, Random(seed).random
        self.moves: dict[MoveKind, Sums] = {}
        self.positions: list[Fork] = []
        self.forced = self.burnt = self._contested = 0
        self._leaders: dict[str, list[int | None]] = {"score": [], "estimate": []}

    def see(self, fork: Fork) -> None:
        self.burnt = fork.burnt
        if self._sides[1:]:
            self._leaders["score"].append(self._leader(fork.scores()))
            self._leaders["estimate"].append(self._leader(fork.estimates()))
        self.forced += len(fork.moves) == 1
        # Among moves of one kind, such as bids, there is nothing to set that kind against.
        if len({(move.action, move.cards) for move in fork.moves}) > 1:
            self._count(fork)
            self._sample(fork)

    def races(self, winners: Sequence[int]) -> dict[str, Race]:
        """By "score" and by "estimate". The winner leads last, as points may come after the last decision."""
        won = shares(self._sides, winners)
        last = won.index(1) if 1 in won else None
        return {
            gauge: Race(
                leaders[len(leaders) // 2] if leaders else None,
                len([*groupby(each for each in (*leaders, last) if each is not None)][1:]),
            )
            for gauge, leaders in self._leaders.items()
        }

    def _leader(self, values: Sequence[Number] | None) -> int | None:
        if values is None:
            return None
        means = [sum(values[seat - 1] for seat in side) / len(side) for side in self._sides]
        return means.index(max(means)) if means.count(max(means)) == 1 else None

    def _count(self, fork: Fork) -> None:
        picks, taken = Counter(move.action for move in fork.moves), kinds_of(fork.taken)
        for kind, moves in Counter(kind for move in fork.moves for kind in kinds_of(move)).items():
            sums = self.moves.setdefault(kind, Sums())
            sums.offered += 1
            sums.taken += kind in taken
            sums.by_chance += moves / picks[kind.action] / len(picks)

    def _sample(self, fork: Fork) -> None:
        """Each decision has the same chance to be among the positions at the end."""
        self._contested += 1
        if len(self.positions) < MOST_POSITIONS:
            self.positions.append(fork.kept())
        elif (place := int(self._draw() * self._contested)) < MOST_POSITIONS:
            self.positions[place] = fork.kept()

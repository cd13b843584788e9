"""What a move is worth: at one decision, each move is played out many times on the same luck."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from math import fsum
from random import Random
from statistics import fmean

from ...interpreter.engine import Effort, Fork, Move
from .chronicle import MoveKind, kinds_of
from .shares import Side, shares

MOST_MOVES = 12
"""That are tried of one action, at one decision."""
_GAUGES = 12
"""The playouts that show what one costs."""


class Experiment:
    """`kinds` are the simple bots that play on."""

    def __init__(self, sides: Sequence[Side], kinds: Sequence[str], limit: int, seed: int) -> None:
        self._sides, self._kinds, self._limit, self._draw = sides, kinds, limit, Random(seed).random
        self.playouts = Counter[str]()
        """How many were "played", and of those how many were "unfinished" and how many "failed".

        One is "telling" if another move on the same luck gave another share of the win.
        """

    def plan(
        self, positions: Sequence[Fork], effort: Effort, work: int, most_playouts: int
    ) -> Iterator[tuple[Fork, list[Move], int]]:
        """Positions with their moves, and the playouts of each, that take about so much work.

        More positions tell more than more playouts do, so one is left out only if a playout each is too much.
        `effort` is the one that the positions count in.
        """
        samples = [(fork, self.sample(fork)) for fork in sorted(positions, key=lambda fork: self._draw())]
        gauges, before = samples[:_GAUGES], effort.work
        for fork, moves in gauges:
            list(fork.play_on([(move, self._luck()) for move in moves], self._kinds, self._limit))
        fitting = work * len(gauges) / max((effort.work - before) * len(samples), 1)
        for fork, moves in samples[: max(round(fitting * len(samples)), _GAUGES)]:
            yield fork, moves, min(max(round(fitting), 1), most_playouts)

    def _luck(self) -> int:
        return int(self._draw() * 2**48)

    def sample(self, fork: Fork) -> list[Move]:
        """Of each action, every move has the same chance."""
        picks: dict[str, list[Move]] = defaultdict(list)
        for move in sorted(fork.moves, key=lambda move: self._draw()):
            picks[move.action].append(move)
        return [move for moves in picks.values() for move in moves[:MOST_MOVES]]

    def advantages(self, fork: Fork, moves: list[Move], playouts: int) -> dict[MoveKind, float]:
        """The mover's share of the win after each kind of move, less the mean after the others on offer."""
        values = self._values(fork, moves, playouts)
        if not values:
            return {}
        offered, tried = (Counter(move.action for move in each) for each in (fork.moves, moves))
        found: dict[MoveKind, list[float]] = defaultdict(list)
        for move, value in zip(moves, values, strict=True):
            # Each other move that was tried stands for its part of those of its action.
            own = Counter([move.action])
            others = fsum(
                worth
                * (offered[other.action] - own[other.action])
                / (tried[other.action] - own[other.action])
                for other, worth in zip(moves, values, strict=True)
                if other is not move
            )
            for kind in kinds_of(move):
                found[kind].append(value - others / (len(fork.moves) - 1))
        return {kind: fmean(each) for kind, each in found.items()}

    def _values(self, fork: Fork, moves: list[Move], playouts: int) -> list[float]:
        """Luck on which a rule fails after any move is left out for all."""
        side = next(place for place, seats in enumerate(self._sides) if fork.actor in seats)
        share = cache(lambda winners: shares(self._sides, winners)[side])
        lucks = [self._luck() for _ in range(playouts)]
        tries = [(move, luck) for luck in lucks for move in moves]
        sequels = list(fork.play_on(tries, self._kinds, self._limit))
        ended = [each for each in sequels if each]
        unfinished = sum(not each.is_over for each in ended)
        self.playouts.update(played=len(sequels), failed=len(sequels) - len(ended), unfinished=unfinished)
        rows = (sequels[first : first + len(moves)] for first in range(0, len(sequels), len(moves)))
        whole = [[share(each.winners) for each in row if each] for row in rows if all(row)]
        self.playouts.update(telling=sum(len(row) for row in whole if len(set(row)) > 1))
        return [fmean(column) for column in zip(*whole, strict=True)]

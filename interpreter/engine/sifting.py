"""Many random games, played natively to find the few that go wrong."""

from collections.abc import Iterator
from itertools import compress
from typing import NamedTuple

from ...dsl.base.limits import MAX_BOT_DECISIONS
from ..chance import game_seed
from ..errors import Unsuited
from ..fuel import STEP
from ..rules import Rules
from .meter import Meter
from .runs import Outcomes, named

_RUN = 0
# In ticks, what native code does around the rules.
_A_GAME = 8_000
_A_DECISION = 100


class Sifted(NamedTuple):
    """Some games: how many ended well, and the seeds of those that only the reference can judge."""

    sound: int
    suspects: list[int]


class Sieve:
    """Tells the meter what its games come across, but spends none of the meter's work."""

    def __init__(self, rules: Rules, meter: Meter) -> None:
        self._rules, self._meter, self._next = rules, meter, 1

    def sift(self, steps: int) -> Iterator[Sifted]:
        """New games, for about so many steps. There are none if the rules cannot run natively."""
        ticks = steps * STEP
        while ticks > 0 and not isinstance(native := self._rules.native, Unsuited):
            played = native.play_briefly(_RUN, self._next, MAX_BOT_DECISIONS, ticks)
            games = named(self._rules, played.figures())
            if not games.endings:
                return
            self._note(games, native.reached())
            ticks -= sum(filter(None, played.burnt)) + sum(filter(None, games.decisions)) * _A_DECISION
            ticks -= len(games.endings) * _A_GAME
            unfinished = [game for game, ending in enumerate(games.endings, self._next) if ending is None]
            self._next += len(games.endings)
            yield Sifted(len(games.endings) - len(unfinished), [game_seed(_RUN, n) for n in unfinished])

    def _note(self, games: Outcomes, reached: list[int]) -> None:
        lowered, meter = self._rules.lowered, self._meter
        meter.reached_natively.update(compress(lowered.places, reached))
        for (what, name), times in zip(lowered.layout.counters, games.fired, strict=True):
            if what == "action" and any(times):
                meter.offered.add(name)

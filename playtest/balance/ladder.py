"""The matches that show what thought is worth, how often each is played, and what they show."""

from collections import Counter
from typing import NamedTuple

from ...interpreter.engine import RANDOM
from ..bots.seats import SEARCH
from ..simulation.intervals import Estimate
from .ratios import mean, share
from .shares import Side

_PART_OF_A_ROUND = 0.4
"""What the matches may add to the work. Each gets as much, so a dear one is played in fewer rounds."""
_FOLLOWING_A_MOVE, _A_PLAYOUT, _DECISIONS_OF_A_PLAYOUT = 1_500_000, 8000, 40


class Costs(NamedTuple):
    """What a round shows of its game. Work is in native ticks."""

    decisions: int
    choices: int
    """The decisions with more than one move."""
    a_decision: int
    a_round: int


class Match(NamedTuple):
    """The playouts of one side's search, and of its rivals'. With none, a seat plays at random."""

    playouts: int
    rivals_playouts: int = 0

    @property
    def bot(self) -> str:
        return _bot(self.playouts)

    @property
    def rival(self) -> str:
        return _bot(self.rivals_playouts)

    def seats(self, side: Side, players: int) -> tuple[str, ...]:
        return tuple(self.bot if seat in side else self.rival for seat in range(1, players + 1))

    def period(self, sides: tuple[Side, ...], costs: Costs) -> int:
        """In rounds, from a forecast of its work. The nearest power of 2, so that matches share deals."""
        decisions, choices, a_decision, a_round = costs
        players, own = sum(map(len, sides)), len(sides[0])
        followers = players if self.rivals_playouts else own
        playouts = (self.playouts * own + self.rivals_playouts * (players - own)) / players
        a_playout = _A_PLAYOUT + a_decision * min(decisions, _DECISIONS_OF_A_PLAYOUT)
        work = decisions * followers * _FOLLOWING_A_MOVE + choices * playouts * a_playout
        wanted, period = work * len(matches(sides)) / (_PART_OF_A_ROUND * a_round), 1
        while wanted > 1.4 * period:
            period *= 2
        return period


class Played(NamedTuple):
    """The side's share of the win in one match, and what `random` gets in its place against `random`."""

    won: float
    by_chance: float
    has_winner: bool


RUNGS = Match(8), Match(40), Match(200)
DUEL = Match(RUNGS[-1].playouts, RUNGS[0].playouts)


def matches(sides: tuple[Side, ...]) -> tuple[Match, ...]:
    return (*RUNGS, DUEL) if sides[1:] else RUNGS


def gain_over_chance(games: list[Played]) -> Estimate:
    """Its p-value goes by the count of wins, since their spread misleads where wins are rare."""
    gain = mean(game.won - game.by_chance for game in games).estimate(-1, 1)
    chance = mean(game.by_chance for game in games).value
    if gain.p_value is None or not 0 < chance < 1:
        return gain
    return gain._replace(p_value=share(Counter(game.won for game in games), chance).p_value)


def _bot(playouts: int) -> str:
    return f"{SEARCH}:{playouts}" if playouts else RANDOM

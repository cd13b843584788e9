"""Means over decisions. Those of one game go together, so the game is the unit of every interval."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import copysign, erfc, fsum, log, sqrt

from ..simulation.intervals import Estimate, around, wilson


class Ratio:
    """From a top and a bottom for each game."""

    def __init__(self, games: Iterable[tuple[float, float]]) -> None:
        pairs = list(games)
        self.count = total = fsum(bottom for _, bottom in pairs)
        self.games = sum(bottom > 0 for _, bottom in pairs)
        self.value = fsum(top for top, _ in pairs) / (total or 1)
        self.errors = [(top - self.value * bottom) / (total or 1) for top, bottom in pairs]
        """What each game adds to the error of the value."""

    def estimate(self, lowest: float = -float("inf"), highest: float = float("inf")) -> Estimate:
        """Its interval is kept to what is possible."""
        if not self.games:
            return Estimate(None, None, 0)
        found = around(self.value, _squares(self.errors), self.games)
        ends = found.interval and (max(found.interval[0], lowest), min(found.interval[1], highest))
        return found._replace(interval=ends)

    def excess(self, others: Sequence["Ratio"], margin: float) -> Estimate:
        """Over the mean of the others, or over 0. Its p-value is for being more than `margin` away."""
        count = len(others) or 1
        gap = self.value - fsum(other.value for other in others) / count
        rows = zip(self.errors, *(other.errors for other in others), strict=True)
        variance = _squares(own - fsum(theirs) / count for own, *theirs in rows)
        beyond = around(copysign(max(abs(gap) - margin, 0), gap), variance, self.games)
        return around(gap, variance, self.games)._replace(p_value=beyond.p_value)


def mean(values: Iterable[float]) -> Ratio:
    return Ratio((value, 1) for value in values)


def share(games: Counter[float], fair: float = 0) -> Estimate:
    """From how many games gave each part of a win. Its p-value is for differing from `fair`, if given."""
    count = games.total()
    if not count:
        return Estimate(None, None, 0)
    won = fsum(part * times for part, times in games.items())
    p_value = _against(won / count, fair, count) if fair else None
    return Estimate(won / count, wilson(won, count), count, p_value)


def _against(share: float, fair: float, games: int) -> float:
    """By likelihoods, as if no win were shared. Half a game is given back, since wins come whole."""
    share -= copysign(min(0.5 / games, abs(share - fair)), share - fair)
    pairs = (share, fair), (1 - share, 1 - fair)
    surprise = games * fsum(seen * log(seen / due) for seen, due in pairs if seen > 0)
    return erfc(sqrt(max(surprise, 0)))


def _squares(errors: Iterable[float]) -> float:
    return fsum(error * error for error in errors)

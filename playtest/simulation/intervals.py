"""Estimates and their 95% intervals, from a tally. docs/simulating.md gives the methods."""

from fractions import Fraction
from math import erfc, sqrt
from statistics import NormalDist
from typing import Literal, NamedTuple

from .tally import Column, Key, Tally

FEW_GAMES = 30
"""With fewer, values that all agree are no evidence that they always will."""

_Z = NormalDist().inv_cdf(0.975)
_FIRST_T_QUANTILES = (12.7062, 4.3027, 3.1824, 2.7764)

Interval = tuple[float, float]
Verdict = Literal["higher", "lower", "cannot tell"]


class Estimate(NamedTuple):
    """With no games there is no value, and with too few there is no interval."""

    value: float | None
    interval: Interval | None
    games: int
    p_value: float | None = None
    """At most how often luck would put it so far from 0, if these games could show that at all."""

    @property
    def verdict(self) -> Verdict:
        """What a difference shows, taken alone."""
        low, high = self.interval or (0, 0)
        return "higher" if low > 0 else "lower" if high < 0 else "cannot tell"


def wilson(successes: float, trials: int) -> Interval:
    spread = _Z * sqrt(successes * (trials - successes) / trials + _Z**2 / 4)
    low, high = ((successes + _Z**2 / 2 + side * spread) / (trials + _Z**2) for side in (-1, 1))
    return 0.0 if successes == 0 else low, 1.0 if successes == trials else high


def t_quantile(freedom: int) -> float:
    """Student's t at 97.5%, by Fisher's series in 1/freedom: right to three decimals, with no SciPy."""
    if freedom <= len(_FIRST_T_QUANTILES):
        return _FIRST_T_QUANTILES[freedom - 1]
    z = _Z
    terms = (
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return z + sum(term / freedom**power for power, term in enumerate(terms, 1))


def estimate(tally: Tally, setup: int, key: Key, is_rate: bool) -> Estimate:
    ratio = _ratio(tally, setup, key)
    if ratio is None:
        return Estimate(None, None, 0)
    value, games, weights = ratio
    if is_rate:
        return Estimate(float(value), wilson(float(value * games), games), games)
    return around(value, _variance(tally, weights), games)


def difference(tally: Tally, setup: int, key: Key, is_rate: bool) -> Estimate:
    """This setup's figure less the first one's, paired by seed."""
    first, ours = _ratio(tally, 0, key), _ratio(tally, setup, key)
    if first is None or ours is None:
        return Estimate(None, None, 0)
    variance = _variance(tally, ours.weights | {column: -weight for column, weight in first.weights.items()})
    if is_rate:
        # As if one more seed had gone each way, so that a rare difference is not taken for none.
        variance += Fraction(1, first.games**2) + Fraction(1, ours.games**2)
    found = around(ours.value - first.value, variance, min(first.games, ours.games))
    if is_rate and found.interval:
        return found._replace(interval=(max(found.interval[0], -1.0), min(found.interval[1], 1.0)))
    return found


class _Ratio(NamedTuple):
    """To first order, a game adds to the error of `value` its number in each column times that weight."""

    value: Fraction
    games: int
    weights: dict[Column, Fraction]


def _ratio(tally: Tally, setup: int, key: Key) -> _Ratio | None:
    top, bottom = (setup, key), (setup, key.per)
    divisor = tally.totals[bottom]
    if not divisor:
        return None
    value = Fraction(tally.totals[top], divisor * key.unit)
    weights = {top: Fraction(1, divisor * key.unit), bottom: -value / divisor}
    return _Ratio(value, tally.totals[setup, key.among], weights)


def _variance(tally: Tally, weights: dict[Column, Fraction]) -> Fraction:
    terms = (weights[a] * weights[b] * tally.product(a, b) for a in weights for b in weights)
    return sum(terms, Fraction(0))


def around(value: Fraction | float, variance: Fraction | float, games: int) -> Estimate:
    """`variance` is the sum over the games of the square of what each adds to the error."""
    if games < 2 or (not variance and games < FEW_GAMES):
        return Estimate(float(value), None, games)
    margin = t_quantile(games - 1) * sqrt(variance * games / (games - 1))
    interval = float(value) - margin, float(value) + margin
    return Estimate(float(value), interval, games, _p_value(value, variance, games))


def _p_value(value: Fraction | float, variance: Fraction | float, games: int) -> float | None:
    """The spread is taken about 0. Taken about the mean, it would trust a few games that happen to agree."""
    spread = variance + value**2 / games
    # Doubled, since the sum of a few rare events has a heavier tail than the normal curve.
    return min(2 * erfc(sqrt(value**2 / spread / 2)), 1) if spread else None

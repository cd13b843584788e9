"""Which differences a study may state as verdicts."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from ..simulation.intervals import Estimate
from ..simulation.significance import FALSE_ALARMS, beyond_chance
from .ratios import Ratio


@dataclass(eq=False)
class Claim:
    """That a difference is not 0. Whether it `is_clear` depends on all the claims of the study."""

    difference: Estimate
    is_clear: bool = False
    is_withheld: bool = False
    """Whether it would be clear, but for `keep_equals_together`."""

    @property
    def sign(self) -> int:
        """0 unless it is clear."""
        return self.is_clear * self.leaning

    @property
    def leaning(self) -> int:
        """The sign that it would have if it were the only claim."""
        p_value = self.difference.p_value
        if p_value is None or p_value > FALSE_ALARMS:
            return 0
        return 1 if (self.difference.value or 0) > 0 else -1


def settle(claims: Iterable[Claim]) -> None:
    p_values = {claim: p for claim in claims if (p := claim.difference.p_value) is not None}
    for claim in beyond_chance(p_values):
        claim.is_clear = True


def keep_equals_together(cards: Mapping[Claim, Ratio]) -> None:
    """Takes back the verdict on any card that could be the equal of one that has none.

    Otherwise luck would often put two equal cards on either side of the line. The ratios are their figures.
    """
    unclear = [claim for claim in cards if not claim.is_clear]
    while unclear:
        other = cards[unclear.pop()]
        for claim, own in cards.items():
            if claim.is_clear and _could_be_equal(own, other):
                claim.is_clear, claim.is_withheld = False, True
                unclear.append(claim)


def _could_be_equal(own: Ratio, other: Ratio) -> bool:
    """An equal card would come up about as often. One that is far rarer could be the equal of any."""
    return 2 * other.count >= own.count and own.excess([other], 0).verdict == "cannot tell"

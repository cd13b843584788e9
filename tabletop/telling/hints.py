"""Answers to "hint": the bot's move, and how its best few compare."""

from collections.abc import Iterator, Sequence

from ...interpreter.engine import Advice
from ..moves.drafts import Move
from ..moves.menus import Menu
from ..replies import Line

_MOST_COMPARED = 4
_FEWEST_TRIES = 30
"""A share of fewer is mostly luck."""


def hint(advice: Sequence[Advice], moves: Sequence[Move], menu: Menu, is_alone: bool) -> Iterator[Line]:
    """`advice` is best first, and `moves` are all that are legal."""
    by_action = {move.action: move for move in moves}
    best, total = advice[0], sum(each.visits for each in advice)
    yield Line(f"Try: {menu.label(by_action[best.action])}")
    if not total:
        yield Line("That is only a guess: the bot could not look ahead from here.")
        return
    rivals = [each for each in advice[1:] if each.visits >= _FEWEST_TRIES][: _MOST_COMPARED - 1]
    yield Line(f"The bot played ahead {total:,} times, and came back most to what looked best:")
    for each in (best, *rivals):
        went_well = f"{'won' if is_alone else 'ahead'} in {each.share:.0%} of {each.visits:,}"
        yield Line(f"  {menu.label(by_action[each.action])}: {went_well}", "detail")
    if not rivals:
        yield Line("  It tried no other move often enough to say.", "detail")
    if is_alone:
        yield Line("It looks only so far and misses later wins, so your chances may be far better.")
    else:
        yield Line("It looks only so far, so being ahead there is not yet a win.")

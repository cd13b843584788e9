"""Answers to "hint": the bot's move, and how its best few compare."""

from collections.abc import Hashable, Iterator, Sequence
from typing import NamedTuple

from ...dsl.base.wording import counted
from ...interpreter.engine import Advice
from ..moves.drafts import Draft
from ..moves.menus import Menu
from ..replies import Line

_MOST_COMPARED = 4
_FEWEST_TRIES = 30
"""A share of fewer is mostly luck."""


class _Tried(NamedTuple):
    label: str
    tries: int
    ahead: float
    """In how many of those the seat won or led. A tie counts in part."""


def hint(advice: Sequence[Advice], draft: Draft, menu: Menu, has_rivals: bool) -> Iterator[Line]:
    """`advice` is best first, and `draft` holds all the legal moves."""
    best, *others = _with_copies_as_one(advice, draft, menu)
    yield Line(f"Try: {best.label}")
    total = sum(each.visits for each in advice)
    if not total:
        yield Line("That is only a guess: the bot could not look ahead from here.")
        return
    others = sorted((each for each in others if each.tries >= _FEWEST_TRIES), key=lambda each: -each.tries)
    yield Line(f"The bot played ahead {total:,} times, and came back most to what looked best:")
    for each in (best, *others)[:_MOST_COMPARED]:
        yield Line(f"  {each.label}: {_outcome(each, has_rivals)}", "detail")
    if not others:
        yield Line("  It tried no other move often enough to say.", "detail")
    if has_rivals:
        yield Line("It looks only so far, so being ahead there is not yet a win.")


def _with_copies_as_one(advice: Sequence[Advice], draft: Draft, menu: Menu) -> list[_Tried]:
    """Each under the label that the menu gives it."""
    listed = {move.kind: move for move in draft.distinct}
    kinds = {move.action: move.kind for move in draft.moves}
    groups: dict[Hashable, list[Advice]] = {}
    for each in advice:
        groups.setdefault(kinds[each.action], []).append(each)
    return [
        _Tried(
            menu.label(listed[kind]),
            sum(each.visits for each in group),
            sum(each.share * each.visits for each in group),
        )
        for kind, group in groups.items()
    ]


def _outcome(move: _Tried, has_rivals: bool) -> str:
    if has_rivals:
        return f"ahead in {move.ahead / move.tries:.0%} of {move.tries:,}"
    # With nobody to be ahead of, a playout that stops early counts as lost, so a share would be far too low.
    return f"{'won all' if move.ahead >= move.tries else 'tried'} {counted(move.tries, 'time')}"

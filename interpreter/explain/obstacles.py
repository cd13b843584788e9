"""The walk through an action's picks and requirements, in the order in which its offer takes them."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from ...dsl.model.ruleset import Action, Requirement
from ...dsl.model.typed import Binder
from ..lowering.offers import domain, holds
from ..probe import Picks, Probe

Obstacle = Requirement | Binder
"""A requirement that does not hold, or a pick with nothing to try."""


def choices(probe: Probe, action: Action, picks: Picks) -> Sequence[Any]:
    """What the pick after these is chosen from."""
    found: Sequence[Any] = probe.about(action, domain(action.picks[len(picks)]), picks)
    return found


def walk(
    probe: Probe, action: Action, tried: Callable[[Binder, Sequence[Any]], Sequence[Any]], picks: Picks = ()
) -> Iterator[tuple[Picks, Obstacle | None]]:
    """How far each way gets, and what stops it, if anything. `tried` selects from a pick's choices."""
    for requirement in action.requires:
        is_due = probe.program.lowered.picks_needed(requirement) == len(picks)
        if is_due and not probe.about(action, holds(requirement), picks):
            yield picks, requirement
            return
    if len(picks) == len(action.picks):
        yield picks, None
        return
    pick = action.picks[len(picks)]
    if not (values := tried(pick, choices(probe, action, picks))):
        yield picks, pick
    for value in values:
        yield from walk(probe, action, tried, (*picks, value))

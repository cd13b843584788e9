"""Warns of what the options leave on, and yet no game and no example came to."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ...dsl.base.diagnostics import Code, Diagnostic
from ...dsl.model.ruleset import Action
from ...interpreter.engine import Meter, Place, Switches, Trial

_IF_RARE = "if it is only rare, add an example that comes to it"


@dataclass(frozen=True)
class _Part:
    """A step or a rule. To reach any of its marks is to reach it."""

    place: Place
    marks: tuple[Place, ...]
    action: str | None = None


class Coverage:
    """What could happen at some table, to set against what did."""

    def __init__(self, trials: Iterable[Trial], meters: Iterable[Meter]) -> None:
        self._meters = list(meters)
        self._actions: dict[str, Action] = {}
        self._parts: dict[Place, _Part] = {}
        for trial in trials:
            on, marked = trial.switches(), trial.places()
            self._actions |= on.actions
            # The compiler marks no requirement whose `when` depends on the picks.
            self._parts |= {each.place: each for each in _parts(on) if any(m in marked for m in each.marks)}

    def gaps(self, games: int) -> Iterator[Diagnostic]:
        offered = {name for meter in self._meters for name in meter.offered}
        reached = {place for meter in self._meters for place in meter.reached()}
        tried = f"in {games:,} game{'s' * (games != 1)} of bots, nor in an example"
        for name, action in self._actions.items():
            if name not in offered:
                message = f'"{name}" was never legal {tried}'
                yield Diagnostic("warning", Code.NEVER_LEGAL, action.span, message, _IF_RARE)
        for (what, name, span), part in self._parts.items():
            if reached.isdisjoint(part.marks) and (not part.action or part.action in offered):
                message = f'the {what} "{name}" was never reached {tried}'
                yield Diagnostic("warning", Code.NEVER_REACHED, span, message, _IF_RARE)


def _parts(on: Switches) -> Iterator[_Part]:
    for what, routines in (
        ("step", on.steps.values()),
        ("rule", [each.routine for each in on.whenever.values()]),
    ):
        for routine in routines:
            place = what, routine.name, routine.span
            yield _Part(place, (place,))
    # A compare and change rule counts as a whole: one of its outcomes may well be out of reach.
    for rule in on.rules.values():
        marks = tuple(("rule", each.name, each.span) for each in rule.changes.values())
        yield _Part(("rule", rule.name, rule.span), marks)
    for action in on.actions.values():
        for each in (*action.requires, *action.if_able, *action.may_always):
            if on.truth(each.when) is not False:
                place = "rule", each.name, each.span
                yield _Part(place, (place,), action.name)

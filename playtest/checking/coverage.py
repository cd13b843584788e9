"""Warns of what the options leave on, and yet no game and no example came to."""

from collections.abc import Iterable, Iterator

from ...dsl.diagnostics import Diagnostic
from ...interpreter.program import Program
from ..switches import Switches
from .metering import Meter, Place

_IF_RARE = "if it is only rare, add an example that comes to it"


class Coverage:
    """What could happen at some table, to set against what did. `fired` names the rules carried out."""

    def __init__(self, programs: Iterable[Program], meters: Iterable[Meter], fired: set[str]) -> None:
        self._meters, self._fired = list(meters), fired
        self._actions: dict[str, Place] = {}
        self._places: dict[Place, str | None] = {}
        """Each with the action that it belongs to, if any."""
        for program in programs:
            self._add(program, Switches(program))

    def _add(self, program: Program, on: Switches) -> None:
        self._actions |= {name: ("action", name, action.span) for name, action in on.actions.items()}
        # The compiler marks those requirements whose `when` is tested once for all the picks.
        marked = program.coverage()
        self._places |= {("step", name, step.span): None for name, step in on.steps.items()}
        routines = [each.routine for each in on.whenever.values()]
        routines += [routine for rule in on.rules.values() for routine in rule.changes.values()]
        self._places |= {
            place: None for each in routines if (place := ("rule", each.name, each.span)) in marked
        }
        for action in on.actions.values():
            for each in (*action.requires, *action.if_able, *action.may_always):
                if (place := ("rule", each.name, each.span)) in marked and on.truth(each.when) is not False:
                    self._places[place] = action.name

    def gaps(self, games: int) -> Iterator[Diagnostic]:
        offered = set[str]().union(*(meter.offered for meter in self._meters))
        reached = set[Place]().union(*(meter.reached() for meter in self._meters))
        tried = f"in {games:,} game{'s' * (games != 1)} of bots, nor in an example"
        for _, name, span in self._actions.values():
            if name not in offered:
                yield Diagnostic(
                    "warning", "never-legal", span, f'"{name}" was never legal {tried}', _IF_RARE
                )
        # A compare and change rule counts as a whole: one of its outcomes may well be out of reach.
        done = {place[:2] for place in reached if not self._places.get(place)} | {
            ("rule", n) for n in self._fired
        }
        for place, action in self._places.items():
            what, name, span = place
            if (action in offered and place not in reached) if action else (what, name) not in done:
                done.add((what, name))
                message = f'the {what} "{name}" was never reached {tried}'
                yield Diagnostic("warning", "never-reached", span, message, _IF_RARE)

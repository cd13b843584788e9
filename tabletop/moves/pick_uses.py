"""What an action's rules do with a pick, which tells what to show beside it and what may be typed for it."""

from collections.abc import Iterator

from ...dsl.model import ruleset as model
from ...dsl.model import typed
from ...dsl.model.types import NUMERIC


def columns_needed(action: model.Action, pick: typed.Binder) -> list[str]:
    """The numbers on a picked card that decide whether it may be picked, such as its cost."""
    source, subjects = pick.source, {pick.local}
    if isinstance(source, typed.Comprehension) and isinstance(source.item, typed.LocalValue):
        subjects.add(source.item.local)
    parts = _parts((source, *((each.when, each.rule) for each in action.requires)), subjects)
    read = (part for part in parts if isinstance(part, typed.CardColumn) and _is_one_of(part.card, subjects))
    return sorted({column.name for column in read if column.kind in NUMERIC})


def families_keyed(action: model.Action, pick: typed.Binder) -> set[str]:
    """The families of zones from which the pick selects one, as `to` does in `column[to]`."""
    subjects = {pick.local}
    parts = _parts((action.effect, *((each.when, each.rule) for each in action.requires)), subjects)
    zones = (part for part in parts if isinstance(part, typed.ZoneValue))
    return {zone.name for zone in zones if _is_one_of(zone.second_key or zone.key, subjects)}


def zones_picked_from(action: model.Action) -> set[str]:
    """The zones and families that its picks name, also by way of a term."""
    parts = all_parts(tuple(pick.source for pick in action.picks))
    return {part.name for part in parts if isinstance(part, typed.ZoneValue)}


def places_mentioned(action: model.Action, note: model.MenuNote) -> list[int]:
    used = {part.local for part in _parts((note.when, note.say), set()) if isinstance(part, typed.LocalValue)}
    return [place for place, pick in enumerate(action.picks) if pick.local in used]


def all_parts(roots: tuple[object, ...]) -> Iterator[object]:
    """Of these expressions and routines, and of every term and step that they use."""
    return _parts(roots, set(), entered=set())


def _is_one_of(value: typed.Expression | None, subjects: set[typed.Local]) -> bool:
    while isinstance(value, typed.Operation) and value.name in ("same", "present", "one_of"):
        (value,) = value.operands
    return isinstance(value, typed.LocalValue) and value.local in subjects


def _parts(root: object, subjects: set[typed.Local], entered: set[object] | None = None) -> Iterator[object]:
    """All that lies under `root`, and in the terms and steps that are given one of the `subjects`.

    Each local that comes to stand for one of those, or for one of its items, is added to them.
    With `entered`, every other term and step is gone into too, once.
    """
    waiting = [root]
    while waiting:
        part = waiting.pop()
        match part:
            case tuple():
                waiting += part
            case typed.TermCall(term=called) | typed.Run(routine=called):
                given = zip(called.parameters, part.arguments, strict=False)
                new = {local for local, value in given if _is_one_of(value, subjects)} - subjects
                subjects |= new
                is_unseen = entered is not None and called not in entered
                if entered is not None:
                    entered.add(called)
                waiting += [part.arguments, called.body if new or is_unseen else ()]
            case typed.Binder():
                yield part
                subjects |= {part.local} if _is_one_of(part.source, subjects) else set()
                waiting += [part.source, part.test]
            case typed.Constant():
                pass
            case _ if isinstance(
                part, typed.Expression | typed.Statement | typed.Routine | typed.Placeholder
            ):
                yield part
                # A binder is taken first, since what follows may use its local.
                waiting += sorted(
                    vars(part).values(), key=lambda each: isinstance(each, tuple | typed.Binder)
                )

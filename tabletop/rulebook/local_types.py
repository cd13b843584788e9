"""What each local name of a ruleset holds. The rulebook is worded from the syntax, which does not say."""

from collections.abc import Iterator

from ...dsl.model import typed
from ...dsl.model.ruleset import Action, Requirement, Ruleset, Whenever
from ...dsl.model.types import UNKNOWN, Type


def local_types(ruleset: Ruleset) -> dict[str, Type]:
    """A name that holds different kinds of value in different places is UNKNOWN."""
    types: dict[str, Type] = {}
    for local in _named_locals(ruleset):
        known = types.setdefault(local.name, local.type)
        if (known.kind, known.item.kind) != (local.type.kind, local.type.item.kind):
            types[local.name] = UNKNOWN
    return types


def _named_locals(ruleset: Ruleset) -> Iterator[typed.Local]:
    waiting: list[object] = [ruleset.game, ruleset.score, ruleset.whenever, ruleset.actions]
    seen: set[int] = set()
    while waiting:
        match part := waiting.pop():
            case typed.Local(named_at=named_at):
                yield from [part] * bool(named_at)
            case tuple() | list():
                waiting += part
            case dict():
                waiting += part.values()
            case _ if _holds_rules(part) and id(part) not in seen:
                seen.add(id(part))
                waiting += vars(part).values()


def _holds_rules(part: object) -> bool:
    return isinstance(part, Action | Requirement | Whenever) or type(part).__module__ == typed.__name__

"""What each local name of a ruleset holds. The rulebook is worded from the syntax, which does not say."""

from collections.abc import Iterator

from ...dsl.model import typed
from ...dsl.model.ruleset import Ruleset
from ...dsl.model.types import UNKNOWN, Type
from ..moves.pick_uses import all_parts


def local_types(ruleset: Ruleset) -> dict[str, Type]:
    """A name that holds different kinds of value in different places is UNKNOWN."""
    types: dict[str, Type] = {}
    for local in _named_locals(ruleset):
        known = types.setdefault(local.name, local.type)
        if (known.kind, known.item.kind) != (local.type.kind, local.type.item.kind):
            types[local.name] = UNKNOWN
    return types


def _named_locals(ruleset: Ruleset) -> Iterator[typed.Local]:
    roots: list[object] = [ruleset.game, ruleset.score and ruleset.score.body]
    roots += [(each.when, each.routine) for each in ruleset.whenever]
    for action in ruleset.actions.values():
        duties = (*action.requires, *action.if_able, *action.may_always)
        roots += [action.picks, action.effect, *((each.when, each.rule) for each in duties)]
    for part in all_parts(tuple(roots)):
        if isinstance(part, typed.LocalValue | typed.Binder) and part.local.named_at:
            yield part.local

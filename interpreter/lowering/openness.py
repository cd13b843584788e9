"""What every seat can tell of whether an action is open to someone, whatever lies hidden.

It errs one way only: what it calls public is public.
"""

from collections.abc import Iterable

from ...dsl.model import typed
from ...dsl.model.operations import OPERATIONS
from ...dsl.model.ruleset import Action, Ruleset
from ...dsl.model.types import TRUTH
from .offers import holds

_COUNTING = ("count", "empty", "nonempty")


class Openness:
    """For one ruleset."""

    def __init__(self, ruleset: Ruleset) -> None:
        self._ruleset = ruleset
        self._known: dict[typed.Term | Action, bool] = {}

    def chance(
        self, action: Action, arguments: tuple[typed.Expression, ...]
    ) -> list[typed.Expression] | None:
        """Public tests that hold whenever the action is legal. None if its whole legality is public."""
        given = zip(action.given, arguments, strict=True)
        known = {
            action.actor,
            action.player,
            *(local for local, value in given if self._public(value, set())),
        }
        if self._all_public(_legality(action), known | {pick.local for pick in action.picks}):
            return None
        tests = [holds(each) for each in action.requires] + [
            _has_any(each.source) for each in action.picks[:1]
        ]
        return [test for test in tests if self._public(test, known)]

    def is_public(self, term: typed.Term) -> bool:
        """Whether every seat can work the term out, given its arguments."""
        if term not in self._known:
            self._known[term] = self._public(term.body, set(term.parameters))
        return self._known[term]

    def _all_public(self, nodes: Iterable[typed.Expression | None], known: set[typed.Local]) -> bool:
        return all(node is None or self._public(node, known) for node in nodes)

    def _public(self, node: typed.Expression, known: set[typed.Local]) -> bool:
        match node:
            case typed.Constant() | typed.OptionValue():
                return True
            case typed.LocalValue():
                return node.local in known
            case typed.ZoneValue():
                return self._all_public((node.key, node.second_key), known)
            case typed.StateValue():
                variable, score = self._ruleset.variables[node.name], self._ruleset.score
                if node.name == "score" and score and not self.is_public(score):
                    return False
                is_open = variable.seen_by == "everyone" and not (
                    variable.family and variable.family.per == "card"
                )
                return is_open and self._all_public((node.key, node.second_key), known)
            case typed.Operation(operands=(typed.Operation(name="cards") as pile,)) if node.name in _COUNTING:
                return self._all_public(pile.operands, known)
            case typed.Operation(name="cards", operands=(typed.ZoneValue() as zone,)):
                # `show ... only` can close any zone.
                is_open = self._ruleset.zones[zone.name].seen_by == "everyone"
                return is_open and "only" not in self._ruleset.operations and self._public(zone, known)
            case typed.Operation():
                reads_cards = node.name in OPERATIONS and OPERATIONS[node.name].reads_cards
                return not reads_cards and self._all_public(node.operands, known)
            case typed.Lookup():
                return self._all_public(node.keys, known)
            case typed.CardColumn():
                return self._public(node.card, known)
            case typed.Comprehension():
                return self._within(node.binders, (node.item,), known)
            case typed.Ranked():
                return self._within((node.binder,), (node.key, *node.extra), known)
            case typed.TermCall(term=term):
                return self.is_public(term) and self._all_public(node.arguments, known)
            case typed.Can():
                action = self._ruleset.actions[node.action]
                if action not in self._known:
                    self._known[action] = self._all_public(
                        _legality(action), {*action.parameters, *action.given}
                    )
                return self._known[action] and self._all_public((node.seat, *node.arguments), known)
        return False

    def _within(
        self, binders: tuple[typed.Binder, ...], nodes: tuple[typed.Expression, ...], known: set[typed.Local]
    ) -> bool:
        parts = [part for binder in binders for part in (binder.source, binder.test)]
        return self._all_public((*parts, *nodes), known | {binder.local for binder in binders})


def _legality(action: Action) -> list[typed.Expression]:
    """All that decides whether it allows anything. A duty never takes away the last choice."""

    return [*(pick.source for pick in action.picks), *map(holds, action.requires)]


def _has_any(items: typed.Expression) -> typed.Expression:
    """Whether there is anything to pick from, before any filter."""
    while isinstance(items, typed.Comprehension):
        items = items.binders[0].source
    return typed.Operation(items.span, TRUTH, "nonempty", (items,))

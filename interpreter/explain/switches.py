"""Which parts of a ruleset the options and the number of players switch off, whatever happens in play."""

import operator
from math import inf
from typing import Any, assert_never

from ...dsl.base.diagnostics import RulesetError
from ...dsl.model import typed
from ...dsl.model.parts import nodes
from ...dsl.model.ruleset import Action, Rule, Whenever
from ...dsl.model.types import Kind
from ..probe import BlindProbe, NeedsState
from ..program import Program

# What is found to be off can switch more off: a variable that only such a part sets keeps its first value.
_ROUNDS = 3
_ORDERINGS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_NUMBERS = (Kind.NUMBER, Kind.DECIMAL)


class Unsettled:
    """The value of an expression that only play can give."""


class Switches:
    """It errs one way only: what it calls off is off, but what it calls on may never happen."""

    def __init__(self, program: Program) -> None:
        self._program, self._ruleset = program, program.ruleset
        self._probe = BlindProbe(program)
        self._values: dict[typed.Expression, Any] = {}
        self._constant: dict[str, Any] = {}
        self._rising: dict[str, Any] = {}
        self.steps: dict[str, typed.Routine] = {}
        self.actions: dict[str, Action] = {}
        self.rules: dict[str, Rule] = {}
        self.whenever: dict[str, Whenever] = {}
        """These four hold what is on."""
        for _ in range(_ROUNDS):
            self._survey()

    def value(self, expression: typed.Expression) -> Any:
        """What the expression always is, or `Unsettled`."""
        if isinstance(expression, typed.Constant):
            return expression.value
        if isinstance(expression, typed.StateValue) and expression.name in self._constant:
            is_single = expression.key or not self._ruleset.variables[expression.name].family
            return self._constant[expression.name] if is_single else Unsettled
        if expression not in self._values:
            self._values[expression] = self._evaluate(expression)
        return self._values[expression]

    def _evaluate(self, expression: typed.Expression) -> Any:
        parts = list(nodes(expression))
        bound = {node.local for node in parts if isinstance(node, typed.Binder)}
        for node in parts:
            if isinstance(node, typed.StateValue | typed.Can | typed.RuleField):
                return Unsettled
            if isinstance(node, typed.LocalValue) and node.local not in bound:
                return Unsettled
        try:
            return Unsettled if self._probe.is_spent else self._probe.value(expression)
        except (NeedsState, RulesetError):
            return Unsettled

    def truth(self, test: typed.Expression | None) -> bool | None:
        """True if a test always holds, as one that is left out does; False if it never does; else None."""
        match test:
            case None:
                return True
            case typed.Operation(name="and" | "or", operands=operands):
                return _combined(set(map(self.truth, operands)), decisive=test.name == "or")
            case typed.Operation(name="not", operands=(operand,)):
                return _negated(self.truth(operand))
            case typed.Operation(name="if", operands=(condition, yes, no)):
                if (choice := self.truth(condition)) is not None:
                    return self.truth(yes if choice else no)
            case typed.Operation(name="=" | "!=", operands=(left, right)):
                if Unsettled not in (values := (self.value(left), self.value(right))):
                    return bool(values[0] == values[1]) == (test.name == "=")
                if left.kind in _NUMBERS and right.kind in _NUMBERS:
                    (low, high), (lower, higher) = self._bounds(left), self._bounds(right)
                    return test.name == "!=" if high < lower or higher < low else None
            case typed.Operation(name=name, operands=(left, right)) if name in _ORDERINGS:
                if left.kind in _NUMBERS and right.kind in _NUMBERS:
                    (low, high), (lower, higher) = self._bounds(left), self._bounds(right)
                    extremes = {_ORDERINGS[name](low, higher), _ORDERINGS[name](high, lower)}
                    return extremes.pop() if len(extremes) == 1 else None
            case typed.Can(action=name):
                return False if self._forbids(self._ruleset.actions[name]) else None
            case typed.TermCall(term=term):
                if term not in self._truths:
                    self._truths[term] = self.truth(term.body)
                if self._truths[term] is not None:
                    return self._truths[term]
        value = self.value(test)
        return None if value is Unsettled else bool(value)

    def _bounds(self, number: typed.Expression) -> tuple[Any, Any]:
        value = self.value(number)
        if value is not Unsettled and value is not None:
            return value, value
        if isinstance(number, typed.StateValue):
            return self._rising.get(number.name, -inf), inf
        return 0 if isinstance(number, typed.Operation) and number.name == "count" else -inf, inf

    def _forbids(self, action: Action) -> bool:
        if action not in self._truths:
            self._truths[action] = any(self._is_empty(pick.source) for pick in action.picks) or any(
                self.truth(each.when) and self.truth(each.rule) is False for each in action.requires
            )
        return bool(self._truths[action])

    def _is_empty(self, items: typed.Expression) -> bool:
        return not self.value(items)

    def _survey(self) -> None:
        """Goes through all that the game can reach, and notes what becomes of each variable there."""
        self._truths: dict[typed.Term | Action, bool | None] = {}
        self._changes: list[typed.Assign] = []
        self._visited: set[typed.Routine] = set()
        self._waiting: list[typed.Routine | None] = [self._ruleset.game]
        ruleset = self._ruleset
        self.steps, self.actions = {}, {}
        self.rules = {
            rule.name: rule for rule in ruleset.rules if self.truth(rule.values["when"]) is not False
        }
        self.whenever = {each.name: each for each in ruleset.whenever if self.truth(each.when) is not False}
        self._waiting += [each.routine for each in self.whenever.values()]
        # A rule can also be named outright, and then its changes are done whatever its `when` says.
        self._waiting += [routine for rule in ruleset.rules for routine in rule.changes.values()]
        while self._waiting:
            routine = self._waiting.pop()
            if routine and routine not in self._visited:
                self._visited.add(routine)
                self.steps |= {routine.name: routine} if routine.is_step else {}
                self._follow(routine.body)
        self._note_variables()

    def _follow(self, body: typed.Body) -> bool:
        """False if play never comes out at the end of these statements."""
        return all(map(self._pass, body))

    def _pass(self, node: typed.Statement) -> bool:
        match node:
            case typed.If():
                truth = self.truth(node.test)
                ways = [
                    truth is not False and self._follow(node.body),
                    not truth and self._follow(node.otherwise),
                ]
                return any(ways)
            case typed.While():
                if self.truth(node.test) is not False:
                    self._follow(node.body)
            case typed.For(binder=binder):
                if self.truth(binder.test) is not False and not self._is_empty(binder.source):
                    self._follow(node.body)
            case typed.Run():
                self._waiting.append(node.routine)
            case typed.Choose():
                for action in map(self._ruleset.actions.__getitem__, node.actions):
                    if not self._forbids(action):
                        self.actions[action.name] = action
                        self._waiting.append(action.effect)
            case typed.Assign():
                self._changes.append(node)
            case typed.End() | typed.Leave() | typed.Give() | typed.ChooseAgain():
                return False
            case typed.Handle() | typed.Roll() | typed.Reset() | typed.DoChanges() | typed.Say():
                pass
            case _:
                assert_never(node)
        return True

    def _note_variables(self) -> None:
        layout = self._program.layout
        first = {
            name: layout.initial[min(layout.slots[name].values(), default=0)]
            for name in self._ruleset.variables
        }
        if self._ruleset.score:
            del first["score"]
        constant = dict(first)
        rising = {
            name: low for name, low in first.items() if self._ruleset.variables[name].type.kind in _NUMBERS
        }
        for change in self._changes:
            if isinstance(change.target, typed.StateValue):
                name = change.target.name
                constant.pop(name, None)
                if rising.get(name) is None or not self._keeps_above(change.value, name, rising[name]):
                    rising.pop(name, None)
        self._constant, self._rising = (
            constant,
            {name: low for name, low in rising.items() if low is not None},
        )

    def _keeps_above(self, value: typed.Expression, variable: str, least: Any) -> bool:
        match value:
            case typed.Operation(name="add", operands=(typed.StateValue(name=name), amount)) if (
                name == variable
            ):
                return bool(self._bounds(amount)[0] >= 0)
        return value.kind in _NUMBERS and self._bounds(value)[0] >= least


def _negated(truth: bool | None) -> bool | None:
    return None if truth is None else not truth


def _combined(truths: set[bool | None], decisive: bool) -> bool | None:
    return decisive if decisive in truths else None if None in truths else not decisive

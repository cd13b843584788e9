"""Compiles what an action allows: a function from (state, actor, player) to the list of its picks.

With one pick, an item is its value; with none or several, a tuple of their values.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

from ...dsl.base.limits import MAX_LEGAL_ACTIONS
from ...dsl.base.source import Span
from ...dsl.model import typed
from ...dsl.model.ruleset import Action, Requirement
from ...dsl.model.types import TRUTH, UNKNOWN, list_of
from .code import Code, Lines
from .expressions import Expressions

_ALREADY_DISTINCT = ("cards", "range", "players", "above", "below")


# These three are cached because compiled functions are found again by the identity of their expression.
@lru_cache(maxsize=1024)
def domain(pick: typed.Binder) -> typed.Expression:
    """What a pick can be, with no repeats, no none, and several cards in declaration order."""
    source = pick.source
    if _is_distinct(source):
        return source
    name = "card_sets" if pick.local.type.is_cards else "choices"
    return typed.Operation(source.span, source.type, name, (source,))


def _is_distinct(items: typed.Expression) -> bool:
    match items:
        case typed.Operation(name="card_subsets" | "starting_with" | "starting_after"):
            return _is_distinct(items.operands[0])
        case typed.Operation():
            return items.name in _ALREADY_DISTINCT
        case typed.Comprehension(item=typed.LocalValue(local=local), binders=(binder,)):
            return local is binder.local and _is_distinct(binder.source)
    return isinstance(items, typed.Constant | typed.ZoneValue)


@lru_cache(maxsize=1024)
def holds(requirement: Requirement) -> typed.Expression:
    """A rule holds wherever its `when` does not."""
    span = requirement.span
    if requirement.when is None:
        return requirement.rule
    idle = typed.Operation(span, TRUTH, "not", (requirement.when,))
    return typed.Operation(span, TRUTH, "or", (idle, requirement.rule))


@lru_cache(maxsize=1024)
def permits(permission: Requirement) -> typed.Expression:
    return _both(permission.when, permission.rule)


def _both(first: typed.Expression | None, second: typed.Expression) -> typed.Expression:
    return typed.Operation(second.span, TRUTH, "and", (first, second)) if first else second


class Offers:
    """Compiles each action's offer once."""

    def __init__(self, expressions: Expressions, reach: Callable[[str, str, Span], list[str]]) -> None:
        self.expressions = expressions
        self.reach = reach
        self.levels: dict[Requirement, int] = {}
        """How many picks must be made before each of `requires` can be tested."""
        self._compiled: dict[tuple[str, int | None], Code] = {}

    def offer(self, name: str, duties: int | None = None) -> Code:
        """With `duties`, what is left after so many of them, before any permission."""
        if (name, duties) not in self._compiled:
            expressions = self.expressions
            action = expressions.ruleset.actions[name]
            with expressions.apart(action.parameters):
                self._compiled[name, duties] = _Offer(self, action).compile(duties)
        return self._compiled[name, duties]


class _Offer:
    def __init__(self, offers: Offers, action: Action) -> None:
        self.offers, self.expressions, self.action = offers, offers.expressions, action
        self.out = Lines()
        self.seats = [self.expressions.bind(local) for local in (action.actor, action.player)]
        self.picks = tuple(pick.local for pick in action.picks)
        self.choice = self.picks[0] if len(self.picks) == 1 else typed.Local("choice", UNKNOWN)
        if len(self.picks) != 1:
            self.expressions.unpacked[self.choice] = self.picks
        self.bound: int | None = None

    def compile(self, duties: int | None) -> Code:
        action, out, module = self.action, self.out, self.expressions.module
        later = []
        for requirement in action.requires:
            level = self.offers.levels[requirement] = self._level(holds(requirement))
            if level:
                later.append((level, requirement))
                continue
            test = self.expressions.compile(holds(requirement))
            out.add(f"if not {out.use(test)}: return ()")
        left = self._candidates(later)
        if action.if_able[:duties]:
            left = self._apply_duties(left, duties)
        result = self.expressions.locals[left].text
        if self.bound is None or self.bound > MAX_LEGAL_ACTIONS:
            out.add(f"if len({result}) > {MAX_LEGAL_ACTIONS}: too_many_actions()")
        out.add(f"return {result}")
        name = module.name("offer")
        # Its callers pay for it, so that the decision itself need not.
        lines, cost = [f"{module.statement_at(action.span)}pass", *out.lines], out.cost + 4
        module.define(f"{name}(S, {', '.join(self.seats)})", lines)
        return Code(name, cost, reads=frozenset(out.reads), opaque=True)

    def _level(self, test: typed.Expression) -> int:
        """How many picks must be made before this can be tested."""
        names = [self.expressions.bind(pick) for pick in self.picks]
        inputs = self.expressions.compile(test).inputs
        return max((place for place, name in enumerate(names, 1) if name in inputs), default=0)

    def _keep(self, items: typed.Expression, local: typed.Local | None = None) -> typed.Local:
        code = self.expressions.compile(items)
        if local is None:
            local = typed.Local("choices", list_of(UNKNOWN))
            self.bound = code.bound
            self.expressions.bind(local)
            self.expressions.locals[local] = replace(self.expressions.locals[local], bound=code.bound)
        self.out.add(f"{self.expressions.locals[local].text} = {self.out.use(code)}")
        return local

    def _value(self, local: typed.Local) -> typed.Expression:
        return typed.LocalValue(self.action.span, local.type, local)

    def _filter(self, items: typed.Local, test: typed.Expression) -> typed.Expression:
        binder = typed.Binder(self.choice, self._value(items), test)
        return typed.Comprehension(test.span, items.type, self._value(self.choice), (binder,))

    def _candidates(self, requirements: list[tuple[int, Requirement]]) -> typed.Local:
        action, span = self.action, self.action.span
        if len(self.picks) == 1:
            left = self._keep(domain(action.picks[0]))
            for _, requirement in requirements:
                self._when(requirement, lambda test: self._keep(self._filter(left, test), left), holds)
            return left
        if not self.picks:
            return self._keep(typed.Constant(span, list_of(UNKNOWN), ((),)))
        binders = []
        for place, pick in enumerate(action.picks, 1):
            test = None
            for requirement in (each for level, each in requirements if level == place):
                test = _both(test, holds(requirement))
            binders.append(typed.Binder(pick.local, domain(pick), test))
        item = typed.Operation(span, list_of(UNKNOWN), "list", tuple(map(self._value, self.picks)))
        return self._keep(typed.Comprehension(span, list_of(UNKNOWN), item, tuple(binders)))

    def _when(
        self,
        requirement: Requirement,
        narrow: Callable[[typed.Expression], object],
        whole: Callable[[Requirement], typed.Expression],
    ) -> None:
        """Narrows by a rule. A `when` that names no pick is tested once, and not for each choice."""
        when = requirement.when
        if when is None or self._level(when):
            narrow(whole(requirement))
            return
        test = self.expressions.compile(when)
        if test.is_known and not test.value:
            return
        with self.out.under(f"if {self.out.use(test)}:"):
            self.out.add(*self.offers.reach("rule", requirement.name, requirement.span))
            narrow(requirement.rule)

    def _apply_duties(self, candidates: typed.Local, duties: int | None) -> typed.Local:
        action, span = self.action, self.action.span
        left = self._keep(self._value(candidates))

        def narrow(test: typed.Expression) -> None:
            self._keep(
                typed.Operation(span, left.type, "or", (self._filter(left, test), self._value(left))), left
            )

        def widen(test: typed.Expression) -> None:
            is_left = typed.Operation(span, TRUTH, "in", (self._value(self.choice), self._value(left)))
            either = typed.Operation(span, TRUTH, "or", (is_left, test))
            self._keep(self._filter(candidates, either), left)

        for duty in action.if_able[:duties]:
            self._when(duty, narrow, holds)
        if duties is None and action.may_always:
            names = [self.expressions.locals[local].text for local in (left, candidates)]
            with self.out.under(f"if len({names[0]}) < len({names[1]}):"):
                for permission in action.may_always:
                    self._when(permission, widen, permits)
        return left

"""Lowers what an action allows: a function from the actor and the player to the list of its picks.

With one pick, an item is its value; with none or several, a tuple of their values.
"""

from collections.abc import Callable
from functools import lru_cache

from ...dsl.base.diagnostics import Code
from ...dsl.base.limits import MAX_LEGAL_ACTIONS
from ...dsl.base.source import Span
from ...dsl.model import typed
from ...dsl.model.ruleset import Action, Requirement, Ruleset
from ...dsl.model.types import NUMBER, PLAYER, TRUTH, Kind, Type, list_of
from . import ir
from .builder import FALSE, TRUE, Builder, constant, get
from .expressions import Expressions
from .facts import facts
from .likeness import Likeness
from .shapes import Shape, of_anything

_ALREADY_DISTINCT = ("cards", "range", "players", "above", "below")


def too_many_actions(ruleset: Ruleset) -> str:
    has_copies = any(card.first_copy is not None and not card.is_alike for card in ruleset.cards)
    advice = '; if it does not matter which copy of a card is taken, give the cards "alike: true"'
    return f"this allows more than {MAX_LEGAL_ACTIONS:,} actions at once{advice * has_copies}"


# These three are cached because a lowered function is found again by the identity of its expression.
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
    when, rule = permission.when, permission.rule
    return typed.Operation(rule.span, TRUTH, "and", (when, rule)) if when else rule


def pick_shape(action: Action) -> Shape:
    """Of one item of the action's offer."""
    types = [pick.local.type for pick in action.picks]
    if len(types) == 1:
        return Shape(types[0], holes=types[0].item.optional)
    deepest = max(types, key=lambda type: type.depth, default=NUMBER)
    return Shape(list_of(deepest), holes=any(type.item.optional for type in types))


def picks_of(build: Builder, action: Action, pick: ir.Expression, site: ir.Site) -> list[ir.Expression]:
    """The value of each pick, from one item of the action's offer."""
    if len(action.picks) == 1:
        return [pick]
    types = (each.local.type for each in action.picks)
    return [build.apply("part", site, type, pick, constant(place)) for place, type in enumerate(types)]


class Offers:
    """Lowers each action's offer once."""

    def __init__(self, expressions: Expressions, reach: Callable[[str, str, Span], ir.Statement]) -> None:
        self.expressions, self.reach = expressions, reach
        self.levels: dict[Requirement, int] = {}
        """How many picks must be made before each of `requires` can be tested."""
        self._lowered: dict[tuple[str, int | None, bool], ir.Function] = {}

    def offer(self, name: str, duties: int | None = None, takes_arguments: bool = False) -> ir.Function:
        """With `duties`, what is left after so many of them, before any permission.

        Unless it `takes_arguments` after the seats, they are those of the decision in hand.
        """
        action = self.expressions.ruleset.actions[name]
        given = action.given if takes_arguments else ()
        key = name, duties, bool(given)
        if key not in self._lowered:
            with self.expressions.apart({}):
                self._lowered[key] = _Offer(self, action, given).lower(duties)
        return self._lowered[key]


class _Offer:
    def __init__(self, offers: Offers, action: Action, given: tuple[typed.Local, ...]) -> None:
        self.offers, self.action, self.site = offers, action, ir.Site(action.span)
        self.expressions, self.build = offers.expressions, offers.expressions.build
        self.seats = [self.expressions.bind(seat, Shape(PLAYER)) for seat in (action.actor, action.player)]
        self.given = [self.expressions.bind(each, of_anything(each.type)) for each in given]
        self.domains: list[ir.Expression] = []
        self.picks: list[ir.Local] = []
        for pick in action.picks:
            self.domains.append(self.expressions.present(domain(pick), pick.source.span))
            self.picks.append(self.expressions.bind(pick.local, self.domains[-1].shape.item(pick.local.type)))
        self.choice = self.picks[0] if len(self.picks) == 1 else ir.Local("choice", pick_shape(action))
        self.type: Type = list_of(self.choice.shape.type)

    def lower(self, duties: int | None) -> ir.Function:
        action, build, site = self.action, self.build, self.site
        body: list[ir.Statement] = []
        later = []
        for requirement in action.requires:
            test = self.expressions.value(holds(requirement))
            level = self.offers.levels[requirement] = self._level(test)
            if level:
                later.append((level, requirement, test))
            elif not (isinstance(test, ir.Const) and test.value):
                body.append(ir.Branch(test, (), (ir.Return(constant((), self.type)),)))
        first = self.domains[0] if len(self.picks) == 1 else self._tuples([(n, test) for n, _, test in later])
        candidates = ir.Local("candidates", first.shape)
        body.append(ir.Set(candidates, first))
        for _, requirement, test in later if len(self.picks) == 1 else ():
            body += self._when(
                requirement, holds, lambda test: [ir.Set(candidates, self._filter(candidates, test))], test
            )
        left = ir.Local("left", first.shape) if action.if_able[:duties] else candidates
        if left is not candidates:
            body += ir.Set(left, get(candidates)), *self._duties(left, candidates, duties)
        if build.layout.ruleset.likenesses and any(
            p.local.type.innermost.kind is Kind.CARD for p in action.picks
        ):
            body += Likeness(build, site).firsts(left, lambda choice: picks_of(build, action, choice, site))
        if first.shape.bound is None or first.shape.bound > MAX_LEGAL_ACTIONS:
            too_many = build.apply("less", site, TRUTH, constant(MAX_LEGAL_ACTIONS), self._count(left))
            body.append(
                ir.Branch(too_many, (ir.Fail(Code.LIMIT, too_many_actions(build.layout.ruleset), site),))
            )
        return build.function(
            action.name, self.seats + self.given, (*body, ir.Return(get(left))), left.shape, site
        )

    def _count(self, items: ir.Local) -> ir.Expression:
        return self.build.apply("count", self.site, NUMBER, get(items))

    def _level(self, test: ir.Expression) -> int:
        """How many picks must be made before this can be tested."""
        inputs = facts(test).inputs
        return max((place for place, pick in enumerate(self.picks, 1) if pick in inputs), default=0)

    def _tuples(self, tests: list[tuple[int, ir.Expression]]) -> ir.Expression:
        """All the ways to make several picks. Each requirement is tested as soon as it can be."""
        build, site = self.build, self.site
        found = build.apply("list", site, self.choice.shape.type, *map(get, self.picks))
        if not self.picks:
            return build.apply("list", site, self.type, found)
        for level in range(len(self.picks), 0, -1):
            passes: ir.Expression = TRUE
            for test in [test for at, test in tests if at == level][::-1]:
                passes = test if passes is TRUE else build.choice(test, passes, FALSE, site, TRUTH)
            pick, items = self.picks[level - 1], self.domains[level - 1]
            found = build.collect(pick, items, passes, found, site, splices=level < len(self.picks))
        return found

    def _filter(self, items: ir.Local, test: ir.Expression) -> ir.Expression:
        if len(self.picks) > 1:
            values = picks_of(self.build, self.action, get(self.choice), self.site)
            for pick, value in zip(self.picks, values, strict=True):
                test = ir.Let(test.shape, pick, value, test) if pick in facts(test).inputs else test
        return self.build.collect(self.choice, get(items), test, get(self.choice), self.site)

    def _when(
        self,
        requirement: Requirement,
        whole: Callable[[Requirement], typed.Expression],
        narrow: Callable[[ir.Expression], list[ir.Statement]],
        lowered: ir.Expression | None = None,
    ) -> list[ir.Statement]:
        """Narrows by a rule. A `when` that names no pick is tested once, and not for each choice."""
        when = self.expressions.value(requirement.when) if requirement.when else None
        if when is None or self._level(when):
            return narrow(lowered or self.expressions.value(whole(requirement)))
        if isinstance(when, ir.Const) and not when.value:
            return []
        reach = self.offers.reach("rule", requirement.name, requirement.span)
        return [ir.Branch(when, (reach, *narrow(self.expressions.value(requirement.rule))))]

    def _duties(self, left: ir.Local, candidates: ir.Local, duties: int | None) -> list[ir.Statement]:
        build, site = self.build, self.site

        def narrow(test: ir.Expression) -> list[ir.Statement]:
            fewer = ir.Local("fewer", left.shape)
            any_left = build.apply("nonempty", site, TRUTH, get(fewer))
            return [ir.Set(fewer, self._filter(left, test)), ir.Branch(any_left, (ir.Set(left, get(fewer)),))]

        def widen(test: ir.Expression) -> list[ir.Statement]:
            is_left = build.apply("in", site, TRUTH, get(self.choice), get(left))
            return [ir.Set(left, self._filter(candidates, build.choice(is_left, TRUE, test, site, TRUTH)))]

        body = [each for duty in self.action.if_able[:duties] for each in self._when(duty, holds, narrow)]
        if duties is None and self.action.may_always:
            widening = (each for rule in self.action.may_always for each in self._when(rule, permits, widen))
            is_narrowed = build.apply("less", site, TRUTH, self._count(left), self._count(candidates))
            body.append(ir.Branch(is_narrowed, tuple(widening)))
        return body

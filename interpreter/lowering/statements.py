"""Lowers typed statements."""

from typing import assert_never

from ...dsl.base.diagnostics import Code
from ...dsl.model import typed
from ...dsl.model.operations import VERBS
from ...dsl.model.options import OptionValue
from ...dsl.model.types import NUMBER, PLAYER, TEXT, Kind, list_of
from ..fuel import STEP
from ..layout import DRAWN, RESULT
from . import control, ir
from .builder import Builder, constant
from .decisions import Decisions
from .expressions import Expressions
from .offers import Offers
from .passes.charging import charge
from .rolls import Rolls
from .shapes import Shape, of_anything
from .steps import AGAIN, OVER, Steps
from .steps import Statements as Lowered
from .variables import stored, told

EVENT = 12 * STEP
"""What an event costs. A quiet game pays it too, so that all meet the limit on work alike."""


class Statements:
    """For one ruleset, one set of options and one number of players."""

    def __init__(self, build: Builder, options: dict[str, OptionValue]) -> None:
        self._build, self._layout, self._ruleset = build, build.layout, build.layout.ruleset
        self.expressions = Expressions(
            build, options, lambda action: self.offers.offer(action, takes_arguments=True)
        )
        self.steps = Steps(self.expressions, self._body)
        self.offers: Offers = Offers(self.expressions, self.steps.reach)
        self._decisions = Decisions(self.expressions, self.steps, self.offers)
        self._rolls = Rolls(self.expressions)

    def _body(self, body: typed.Body) -> ir.Body:
        return tuple(lowered for node in body for lowered in self._statement(node))

    def _statement(self, node: typed.Statement) -> Lowered:
        expressions, steps, site = self.expressions, self.steps, ir.Site(node.span)
        expressions.work += 1
        match node:
            case typed.Assign(target=target):
                if isinstance(target, typed.LocalValue):
                    return self._let(target.local, node)
                return self._store(
                    target, expressions.fitted(node.value, expressions.variable_shape(target.name))
                )
            case typed.Roll():
                return self._rolls.roll(node)
            case typed.Reset():
                return self._reset(node.target)
            case typed.Handle():
                handle = self._handle(node)
                return [handle] if node.is_half_done else [handle, *steps.changed(ir.CARDS, site)]
            case typed.If():
                test = expressions.value(node.test)
                if isinstance(test, ir.Const):
                    return list(self._body(node.body if test.value else node.otherwise))
                return [ir.Branch(test, self._body(node.body), self._body(node.otherwise))]
            case typed.For():
                return self._for(node)
            case typed.While():
                ending = ir.Branch(expressions.value(node.test), (), (ir.Break(),))
                return [ir.Loop((ending, *self._body(node.body)), site)]
            case typed.Leave():
                if node.step is None:
                    return [ir.Break()]
                if node.is_own:
                    return [ir.Return(constant(0))]
                message = f'the step "{node.step}" is not under way, so it cannot be left'
                return steps.leave(node.step, ir.Fail(Code.FAILED_RULE, message, site))
            case typed.Run():
                arguments = [expressions.kept(argument) for argument in node.arguments]
                running = steps.run(steps.step(node.routine), arguments, site)
                return running + steps.take_result(node.result) if node.result else running
            case typed.Give():
                return steps.give(expressions.kept(node.value))
            case typed.DoChanges():
                return self._do_changes(node)
            case typed.Choose():
                return self._decisions.choose(node)
            case typed.ChooseAgain():
                return [steps.signal(AGAIN)]
            case typed.Say():
                said = expressions.value(node.text), expressions.present(node.audience, node.span)
                return [ir.Tell("say", (), said, EVENT, site)]
            case typed.End():
                return [ir.Store(constant(RESULT), self._result(node)), steps.signal(OVER)]
        assert_never(node)

    def _let(self, local: typed.Local, node: typed.Assign) -> Lowered:
        expressions, value = self.expressions, self.expressions.kept(node.value)
        if not node.declares:
            named = expressions.scope[local]
            assert isinstance(named, ir.Get)
            return [ir.Set(named.local, value)]
        if local in self.steps.frame.reassigned:
            return [ir.Set(expressions.bind(local, of_anything(local.type)), value)]
        if isinstance(value, ir.Const):
            expressions.scope[local] = value
            return []
        return [ir.Set(expressions.bind(local, value.shape._replace(type=local.type)), value)]

    def _store(self, target: typed.StateValue, value: ir.Expression) -> Lowered:
        build, site = self._build, ir.Site(target.span)
        changed = self.steps.changed(target.name, site)
        if not (target.name == "score" and target.key and target.key.kind is Kind.TEAM):
            variable = self._ruleset.variables[target.name]
            return [*stored(self.expressions, variable, self.expressions.slot(target), value, site), *changed]
        slots, members = self._layout.slots["score"], self._layout.members
        score, first = control.held(value, "score")
        team, second = control.held(self.expressions.present(target.key, target.span), "team")

        def share(team: int) -> Lowered:
            return [ir.Store(constant(slots[seat]), score) for seat in members[team]]

        return [
            *first,
            *second,
            *control.switch(build, team, share, range(1, len(members) + 1), site),
            *changed,
        ]

    def _reset(self, target: typed.StateValue) -> Lowered:
        slots = list(self._layout.slots[target.name].values())
        if not slots:
            return []
        start = constant(self._layout.initial[slots[0]], self._ruleset.variables[target.name].type)
        if target.key:
            return self._store(target, start)
        site, variable = ir.Site(target.span), self._ruleset.variables[target.name]
        telling = told(variable, constant(slots[0]), start, site, len(slots))
        return [
            *telling,
            ir.Store(constant(slots[0]), start, len(slots)),
            *self.steps.changed(target.name, site),
        ]

    def _handle(self, node: typed.Handle) -> ir.Statement:
        cards, site = self._layout.hidden_card, ir.Site(node.span)
        operands, cost = (
            self.expressions.operands(VERBS[node.verb], node.operands, node.span),
            EVENT + cards // 4,
        )
        for place, operand in enumerate(node.operands):
            if operand.kind is Kind.LIST and operand.type.item.kind in (Kind.CARD, Kind.ZONE):
                each = (
                    STEP
                    if node.verb == "arrange"
                    else EVENT + cards // 2 * (operand.type.item.kind is Kind.ZONE)
                )
                operands[place] = charge(operands[place], each, site)
            elif operand.kind is Kind.ZONE and place == 0:
                cost += cards * STEP + len(self._layout.zones) * (node.verb == "gather")
        flags = tuple(flag for flag, is_on in node.flags.items() if is_on)
        return ir.Handle(node.verb, tuple(operands), flags, cost, site)

    def _for(self, node: typed.For) -> Lowered:
        expressions, binder, site = self.expressions, node.binder, ir.Site(node.span)
        source = binder.source

        def body() -> ir.Body:
            if binder.test is None:
                return self._body(node.body)
            return (ir.Branch(expressions.value(binder.test), self._body(node.body)),)

        if isinstance(source, typed.Operation) and source.name == "range":
            low, high = (expressions.present(end, source.span) for end in source.operands)
            number = expressions.bind(binder.local, Shape(NUMBER, grows=low.shape.grows or high.shape.grows))
            return control.counting(self._build, number, low, high, body(), site)
        items = self._build.need(expressions.frozen(source), ir.Site(node.span, source.span))
        item = expressions.bind(binder.local, items.shape.item(binder.local.type))
        return control.each(self._build, item, items, body(), site)

    def _do_changes(self, node: typed.DoChanges) -> Lowered:
        site, rules = ir.Site(node.span), self._ruleset.rules
        rule, first = control.held(self.expressions.present(node.rule, node.span), "rule")

        def changes(place: int) -> Lowered:
            routine = rules[place].changes.get(node.name)
            return self.steps.run(self.steps.step(routine, "rule"), (), site) if routine else []

        return [*first, *control.switch(self._build, rule, changes, range(len(rules)), site)]

    def _result(self, node: typed.End) -> ir.Expression:
        build, site, seats = self._build, ir.Site(node.span), list_of(PLAYER)
        winners = build.apply("distinct", site, seats, self.expressions.present(node.winners, node.span))
        if node.is_draw and len(self._layout.seats) == 1:
            winners = constant(DRAWN, seats)
        reason = self.expressions.value(node.reason)
        return build.apply(
            "list", site, list_of(list_of(TEXT)), reason, build.apply("sorted", site, seats, winners)
        )

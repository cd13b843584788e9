"""Lowers typed expressions to Python expressions."""

import re
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from ...dsl.base.source import Span
from ...dsl.model import typed
from ...dsl.model.options import OptionValue
from ...dsl.model.types import Kind, Type
from ..layout import Layout
from .code import CARDS, SMALL_COST, Code, Lines, built_from, repeated
from .loops import Loop, best, comprehension
from .module import Module
from .operations import RECIPES, as_primitive
from .simplifier import Simplifier

_LONGEST_INLINED = 400
_COSTLY_BRANCH = 100
_LOCAL = re.compile(r"v\d+_")


class Expressions:
    """Compiles expressions for one ruleset, one set of options and one number of players."""

    def __init__(self, layout: Layout, options: dict[str, OptionValue], module: Module, traced: bool) -> None:
        self.layout, self.ruleset, self.options = layout, layout.ruleset, options
        self.module, self.traced = module, traced
        self.simplifier = Simplifier(module, traced)
        self.locals: dict[typed.Local, Code] = {}
        self.unpacked: dict[typed.Local, tuple[typed.Local, ...]] = {}
        """Loop items that are tuples, with the locals that stand for their parts."""
        self.offer: Callable[[str], Code] = NotImplemented
        self._loop: Loop | None = None
        self._terms: dict[typed.Term, tuple[list[str], Code, Code]] = {}
        self._shared: dict[str, Code] = {}
        self._facts = _Facts(self)
        self._domains: dict[Kind, Collection[Any]] = {
            Kind.CARD: range(layout.hidden_card + 1),
            Kind.ZONE: layout.zones,
            Kind.TRUTH: (False, True),
            Kind.PLAYER: layout.seats,
            Kind.TEAM: layout.members,
            Kind.RULE: range(len(self.ruleset.rules)),
        }

    def bind(self, local: typed.Local, slot: int | None = None) -> str:
        """Gives a local a place: a slot if it must outlive a decision, and otherwise a Python name."""
        name = self.module.name("v") if slot is None else f"S[{slot}]"
        self.alias(local, name)
        return name

    def alias(self, local: typed.Local, name: str) -> None:
        self.locals[local] = self._input(name, local.type)

    def _input(self, name: str, type: Type, **facts: Any) -> Code:
        is_listed = type.closed and type.kind is not Kind.MIXED
        self.simplifier.domains[name] = type.words if is_listed else self._domains.get(type.kind, ())
        return Code(name, 1, frozenset([name]), frozen=name[0] == "S", **facts)

    @contextmanager
    def within(self, loop: Loop | None) -> Iterator[None]:
        outer, self._loop = self._loop, loop
        try:
            yield
        finally:
            self._loop = outer

    @contextmanager
    def apart(self, locals: tuple[typed.Local, ...], loop: Loop | None = None) -> Iterator[None]:
        """For another function, compiled in the midst of one that may have the same locals."""
        outer = {local: self.locals[local] for local in locals if local in self.locals}
        with self.within(loop):
            yield
        self.locals.update(outer)

    def lazily(self, node: typed.Expression) -> Code:
        """For code that may not run, and so must not be moved ahead of its loop."""
        with self.within(None):
            return self.compile(node)

    def compile(self, node: typed.Expression) -> Code:
        code = self.simplifier.simplify(self._lower(node), node.span, node.kind is Kind.LIST)
        loop = self._loop
        if loop is None or code.cost < 3 or not loop.names.isdisjoint(code.inputs):
            return code
        name = self.module.name("v")
        loop.before.append((name, code))
        return self._input(name, node.type, bound=code.bound, grows=code.grows)

    def whole(self, node: typed.Expression) -> Code:
        """For code that will be part of no other expression."""
        return self.compile(node)

    def frozen(self, node: typed.Expression) -> Code:
        """For a value that is kept: a list must not change when its zone does."""
        code = self.compile(node)
        if node.kind is not Kind.LIST or code.frozen:
            return code
        return self._apply("frozen", node.span, (node,), [code])

    def _lower(self, node: typed.Expression) -> Code:
        constant, node = self.simplifier.constant, as_primitive(node)
        match node:
            case typed.Constant():
                return constant(node.value, node.kind is Kind.LIST)
            case typed.OptionValue():
                return constant(self.options[node.name])
            case typed.LocalValue():
                return self.locals[node.local]
            case typed.ZoneValue():
                if node.kind is Kind.LIST:
                    return constant(self.layout.slots[node.name].values(), is_list=True)
                return self.slot(node)
            case typed.StateValue():
                return self._variable(node)
            case typed.Operation():
                return self._operation(node)
            case typed.Comprehension():
                return comprehension(self, node)
            case typed.TermCall():
                return self._call(node)
            case typed.Can():
                offer, seat = self.offer(node.action), self.compile(node.seat)
                return built_from(f"can({offer.text}, S, {seat.text})", [offer, seat], 4, opaque=True)
            case typed.Sentence():
                values = [self.frozen(part.value) for part in node.parts if not isinstance(part, str)]
                text = f"Phrase({self.module.constant(node)}, ({''.join(f'{v.text}, ' for v in values)}))"
                return built_from(text, values, 8 + len(node.parts))
            case typed.MatchingRule():
                return self._once("the matching rule", lambda: self._matching_rule(node.span))
        assert isinstance(node, typed.RuleField)
        functions, rule = self._once(node.name, lambda: self._rule_field(node.name)), self.compile(node.rule)
        call = self.module.expression_at(node.span, f"{functions.text}[{rule.text}](S)", node.rule.span)
        return built_from(call, [functions, rule], 4, opaque=True)

    def slot(self, node: typed.ZoneValue | typed.StateValue) -> Code:
        """The number of the slot that holds one zone or one variable."""
        slots = self.layout.slots[node.name]
        if node.key is None:
            return self.simplifier.constant(slots[None])
        if node.second_key:
            return self._slot_of_two(node, node.key, node.second_key)
        key = self.compile(node.key)
        if node.key.kind is Kind.TEAM and node.name == "score":
            slots = {team: slots[seats[0]] for team, seats in self.layout.members.items()}
        if key.is_known and key.value in slots:
            return self.simplifier.constant(slots[key.value])
        family = (self.ruleset.zones.get(node.name) or self.ruleset.variables[node.name]).family
        if family and family.per in ("player", "card") and node.key.kind is not Kind.TEAM and slots:
            first_key, first_slot = next(iter(slots.items()))
            text = f"{first_slot - int(first_key or 0)} + {key.text}"
        else:
            text = f"{self.module.constant(slots)}[{key.text}]"
        return built_from(self.module.expression_at(node.span, text, node.key.span), [key])

    def _slot_of_two(self, node: typed.ZoneValue | typed.StateValue, *keys: typed.Expression) -> Code:
        def rows() -> Code:
            nested: dict[Any, dict[Any, int]] = {}
            for (first, second), slot in self.layout.slots[node.name].items():
                nested.setdefault(first, {})[second] = slot
            return self.simplifier.constant(nested)

        code = self._once(f"the slots of {node.name}", rows)
        for key in keys:
            index = self.compile(key)
            text = self.module.expression_at(node.span, f"{code.text}[{index.text}]", key.span)
            code = built_from(text, [code, index])
        return self.simplifier.simplify(code, node.span, is_list=False)

    def _variable(self, node: typed.StateValue) -> Code:
        reads = frozenset([node.name])
        if node.key is None and self.ruleset.variables[node.name].family:
            slots = list(self.layout.slots[node.name].values()) or [0]
            size = len(self.layout.slots[node.name])
            return Code(
                f"S[{slots[0]}:{slots[0] + size}]", 2 + size // 4, reads=reads, opaque=True, bound=size
            )
        slot = self.slot(node)
        if slot.is_known:
            return self._input(f"S[{slot.text}]", node.type, reads=reads)
        return built_from(f"S[{slot.text}]", [slot], reads=reads, opaque=True, frozen=True)

    def _operation(self, node: typed.Operation) -> Code:
        match node.name, node.operands:
            case "players" | "teams", _:
                sides = self.layout.seats if node.name == "players" else self.layout.members
                return self.simplifier.constant(sides, is_list=True)
            case "list", items:
                parts = [self.frozen(item) for item in items]
                return built_from(
                    f"({''.join(f'{p.text}, ' for p in parts)})", parts, bound=len(parts), frozen=True
                )
            case "and" | "or", (left, right):
                return self._logic(node.name, left, right)
            case "if", (test, yes, no):
                return self._conditional(test, yes, no)
            case "highest" | "lowest", (pairs,) if quick := best(self, node, pairs):
                return quick
            case "=" | "!=", (value, typed.Constant(value=None)):
                name = "is_none" if node.name == "=" else "is_not_none"
                return self._apply(name, node.span, (value,), [self.compile(value)])
            case "card_column", (typed.Constant(value=column), card):
                cells = self._once(f"the column {column}", lambda: self._card_column(column))
                return self._apply("lookup", node.span, node.operands, [cells, self.compile(card)])
            case "single" | "in" | "position" | "starting_with" | "starting_after", operands:
                deepest = max(operand.type.depth for operand in operands) + (node.name == "single")
                codes = [(self.frozen if o.type.depth < deepest else self.compile)(o) for o in operands]
                return self._apply(node.name, node.span, operands, codes)
        return self._apply(
            node.name, node.span, node.operands, [self.compile(each) for each in node.operands]
        )

    def _card_column(self, column: str) -> Code:
        return self.simplifier.constant((*(card.columns.get(column) for card in self.ruleset.cards), None))

    def _apply(
        self, name: str, span: Span, operands: tuple[typed.Expression, ...], codes: list[Code]
    ) -> Code:
        recipe = RECIPES[name]
        if name == "same":
            return codes[0]
        bounds = [code.bound for code in codes]
        is_quick = recipe.quick and all(code.is_simple for code in codes)
        if recipe.walks:
            codes = [self._walked(*each, recipe.walks, name) for each in zip(operands, codes, strict=True)]
        self._facts["all"] = ", ".join(code.text for code in codes)
        template = recipe.quick if recipe.quick and is_quick else recipe.template
        text = _FIELD.sub(lambda m: codes[int(m[1])].text if m[1].isdigit() else self._facts[m[1]], template)
        suspects = [each.span for each in operands if each.type.optional]
        suspect = operands[-1].span if name == "lookup" and not suspects else next(iter(suspects), None)
        lengths = {
            "first": bounds[0],
            "one": 1,
            "cards": len(self.ruleset.cards),
            "players": len(self.layout.seats),
        }
        lengths["sum"] = None if None in bounds else sum(bound or 0 for bound in bounds)
        return built_from(
            self.module.expression_at(span, text, suspect if len(suspects) < 2 else None),
            codes,
            recipe.cost,
            reads=[CARDS] if recipe.reads_cards else [],
            opaque=recipe.reads_cards,
            pays=recipe.pays,
            grows=recipe.grows,
            frozen=recipe.frozen,
            bound=lengths.get(recipe.length or ""),
        )

    def _walked(self, node: typed.Expression, code: Code, ticks: int, name: str) -> Code:
        """A list that an operation goes through, with the cost of that."""
        if node.kind is not Kind.LIST:
            return code
        if node.type.depth > 1 and name not in ("frozen", "all", "backwards", "concatenate"):
            return built_from(f"charge_nested(S, {code.text})", [code], 4, pays=True)
        return repeated(code, ticks)

    def _branch(self, node: typed.Expression) -> Code:
        """Code that may seldom run. If it is costly it pays when it does, not in every round of a loop."""
        code = self.lazily(node)
        if code.cost <= _COSTLY_BRANCH or not (code.opaque or code.pays):
            return code
        text = f"(pay(S, {code.cost}) or {code.text})"
        return replace(code, text=text, cost=4, pays=True, depth=code.depth + 1)

    def _logic(self, sign: str, left: typed.Expression, right: typed.Expression) -> Code:
        first = self.compile(left)
        if first.is_known:
            return self.compile(right) if bool(first.value) == (sign == "and") else first
        second = self._branch(right)
        return built_from(f"({first.text} {sign} {second.text})", [first, second])

    def _conditional(self, test: typed.Expression, yes: typed.Expression, no: typed.Expression) -> Code:
        condition = self.compile(test)
        if condition.is_known:
            return self.compile(yes if condition.value else no)
        a, b = self._branch(yes), self._branch(no)
        bound = None if a.bound is None or b.bound is None else max(a.bound, b.bound)
        text = f"({a.text} if {condition.text} else {b.text})"
        return built_from(text, [condition, a, b], 1, bound=bound, frozen=a.frozen and b.frozen)

    def _call(self, node: typed.TermCall) -> Code:
        names, body, _ = self._term(node.term)
        if body.is_known:
            return body
        arguments = [self.compile(argument) for argument in node.arguments]
        if len(body.text) <= _LONGEST_INLINED and body.cost <= SMALL_COST:
            uses = _LOCAL.findall(body.text)
            given = zip(names, arguments, strict=True)
            if all(a.is_simple or uses.count(name) <= 1 and not body.loops for name, a in given):
                return self._write_out(node, arguments)
            return self._call_short(node, arguments)
        return self._call_function(node, arguments)

    def _call_short(self, node: typed.TermCall, arguments: list[Code]) -> Code:
        """A short term with an argument that is too costly to write twice."""
        return self._call_function(node, arguments)

    def _call_function(self, node: typed.TermCall, arguments: list[Code]) -> Code:
        _, body, function = self._term(node.term)
        state = "S" if function.opaque or function.pays else "None"
        text = f"{function.text}({', '.join([state, *(argument.text for argument in arguments)])})"
        return built_from(
            self.module.expression_at(node.span, text), [function, *arguments], bound=body.bound
        )

    def _write_out(self, node: typed.TermCall, arguments: list[Code]) -> Code:
        """A term's body in place of its call."""
        names, body, _ = self._term(node.term)
        given = dict(zip(names, arguments, strict=True))
        text = self.module.used_at(node.span, body.text)
        text = _LOCAL.sub(lambda match: given[match[0]].text if match[0] in given else match[0], text)
        used = [argument for name, argument in given.items() if name in body.inputs]
        parts = [replace(body, inputs=body.inputs - given.keys()), *used]
        depth = max((argument.depth for argument in used), default=0)
        return built_from(text, parts, 0, depth=depth, bound=body.bound, frozen=body.frozen)

    def _term(self, term: typed.Term) -> tuple[list[str], Code, Code]:
        """Its parameters' names, its body, and the function that it is where it is not written out."""
        if term not in self._terms:
            with self.apart(term.parameters):
                names = [self.bind(parameter) for parameter in term.parameters]
                body = self.compile(term.body)
            self._terms[term] = names, body, self._function(names, body, term.body.span)
        return self._terms[term]

    def _function(self, names: list[str], body: Code, span: Span) -> Code:
        lines, name = Lines(), self.module.name("f")
        lines.add(f"return {lines.use(body)}")
        text, cost = lines.as_function(self.module.statement_at(span))
        self.module.define(f"{name}({', '.join(['S', *names])})", text)
        opaque = body.opaque or any(each[0] == "S" for each in body.inputs)
        pays = body.pays or body.cost > SMALL_COST
        return Code(name, cost, reads=body.reads, opaque=opaque, pays=pays, grows=body.grows)

    def function(self, term: typed.Term) -> Any:
        """A Python function of the state and the term's parameters."""
        return self.module.get(self._term(term)[2].text)

    def _once(self, what: str, make: Callable[[], Code]) -> Code:
        if what not in self._shared:
            with self.within(None):
                self._shared[what] = make()
        return self._shared[what]

    def _matching_rule(self, span: Span) -> Code:
        code = self.simplifier.constant(None)
        for number, rule in reversed(list(enumerate(self.ruleset.rules))):
            test = self.compile(rule.values["when"])
            chain = built_from(f"({number} if {test.text} else {code.text})", [test, code])
            code = self.simplifier.as_function(chain) if chain.depth > 20 else chain
        return self.simplifier.simplify(code, span, is_list=False)

    def _rule_field(self, name: str) -> Code:
        """A tuple of functions, one for each rule."""
        functions = []
        for rule in self.ruleset.rules:
            node = rule.values[name]
            value = self.frozen(node) if node.kind is Kind.LIST else self.whole(node)
            if name == "compare" and rule.working and self.traced:
                working = self.compile(rule.working)
                tell = f"compared(S, {self.module.constant(rule)}, {value.text}, lambda: {working.text})"
                value = replace(value, text=tell)
            functions.append(self._function([], value, rule.span))
        table = self.module.constant(tuple(self.module.get(function.text) for function in functions))
        reads = frozenset().union(*(function.reads for function in functions))
        return Code(table, max((function.cost for function in functions), default=0), reads=reads)

    def worth(self) -> str:
        """The table of what each card counts; no card, or one with no value, counts 0."""
        term = self.ruleset.card_value
        assert term is not None

        def make() -> Callable[[int | None], Any]:
            value = self.function(term)
            return lambda card: 0 if card is None else value([SMALL_COST * 10], card) or 0

        cards = [self._domains[Kind.CARD]]
        return self._once(
            "the cards' worth", lambda: Code(self.simplifier.table(make, cards, SMALL_COST // 10))
        ).text


_FIELD = re.compile(r"\{(\w+)\}")


class _Facts(dict[str, str]):
    """The fields of the recipes that are not operands, each made when it is first needed."""

    def __init__(self, expressions: Expressions) -> None:
        self.expressions = expressions

    def __missing__(self, name: str) -> str:
        layout, module = self.expressions.layout, self.expressions.module
        facts: dict[str, Callable[[], Any]] = {
            "players": lambda: len(layout.seats),
            "teams": lambda: len(layout.members),
            "partners": lambda: {
                seat: seats[(place + 1) % len(seats)]
                for seats in layout.members.values()
                for place, seat in enumerate(seats)
            },
            "owners": lambda: {None: None} | {zone: cell.owner for zone, cell in layout.zones.items()},
            "zone_keys": lambda: {zone: cell.key for zone, cell in layout.zones.items()},
        }
        if name == "worth":
            return self.expressions.worth()
        self[name] = module.constant(facts[name]() if name in facts else getattr(layout, name))
        return self[name]

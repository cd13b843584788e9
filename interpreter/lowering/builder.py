"""Makes the IR's nodes and functions. Whatever is constant is folded as it is made."""

from collections.abc import Callable, Mapping, Sequence
from copy import copy
from typing import Any, Protocol

from ...dsl.model.operations import OPERATIONS, Failure
from ...dsl.model.types import NUMBER, TRUTH, Kind, Type, list_of
from ..errors import Fault
from ..fuel import FULL_TANK
from ..layout import Layout
from . import ir
from .facts import facts
from .passes.charging import Charging
from .passes.flattening import must_be_flat
from .passes.hoisting import hoisted
from .passes.memos import Memos
from .shapes import Shape, either, of_constant

_FOLD_TICKS = FULL_TANK // 100
# A deeper or larger expression goes on in a function of its own.
_DEEPEST = 36
_LARGEST = 400

_SAME_LIST = ("or_empty", "each_present")


class Evaluator(Protocol):
    """Folding works nothing out itself: it runs the very code that would run in play, on fuel alone."""

    def operation(self, name: str, count: int) -> Callable[..., Any]: ...

    def function(self, function: ir.Function) -> Callable[..., Any]: ...


def constant(value: Any, type: Type = NUMBER) -> ir.Const:
    value = tuple(value) if type.kind is Kind.LIST and value is not None else value
    return ir.Const(of_constant(value, type), value)


def get(local: ir.Local) -> ir.Get:
    return ir.Get(local.shape, local)


def is_atom(node: ir.Expression) -> bool:
    return isinstance(node, ir.Const | ir.Get) or (
        isinstance(node, ir.Load) and isinstance(node.slot, ir.Const) and node.count is None
    )


TRUE, FALSE = constant(True, TRUTH), constant(False, TRUTH)


class Builder:
    """For one layout. It adds no test for none: its operands must be as the signatures say."""

    def __init__(self, layout: Layout, evaluator: Evaluator) -> None:
        self.layout, self._evaluator = layout, evaluator
        self.memos = Memos(layout)
        self.folding_fuel = FULL_TANK
        self.compares_sentences = False
        """If so, a game depends on their values and cannot be quiet."""

    def apply(self, name: str, site: ir.Site, type: Type, *operands: ir.Expression) -> ir.Expression:
        if OPERATIONS[name].compares and any(each.shape.innermost is Kind.TEXT for each in operands):
            self.compares_sentences = True
        return self._made(ir.Apply(self._result(name, type, operands), name, operands, site), site)

    def _result(self, name: str, type: Type, operands: Sequence[ir.Expression]) -> Shape:
        primitive, shapes = OPERATIONS[name], [operand.shape for operand in operands]
        if type.kind is Kind.TRUTH and primitive.gives == "truth":
            return Shape(type)
        holes = any(shape.holes or (name == "list" and shape.none) for shape in shapes)
        none = shapes[0].none if primitive.passes_none else primitive.gives.endswith("?")
        is_limited = primitive.fails is Failure.LIMIT and not primitive.pays or name == "storable"
        grows = primitive.grows or (not is_limited and any(shape.grows for shape in shapes))
        if type.kind is not Kind.LIST:
            return Shape(type, none or (name == "part" and holes), grows=grows)
        if name in ("each_present", "choices") and type.depth == 1:
            holes = False
        bounds = [shape.bound for shape in shapes]
        lengths = {
            "first": bounds[0] if bounds else 0,
            "sum": None if None in bounds else sum(bound or 0 for bound in bounds),
            "operands": len(bounds),
            "cards": self.layout.hidden_card,
            "players": len(self.layout.seats),
        }
        shared = name == "cards" or (name in _SAME_LIST and shapes[0].shared)
        return Shape(
            type,
            none or (name == "part" and holes),
            holes,
            lengths.get(primitive.length or ""),
            shared,
            grows,
        )

    def need(self, value: ir.Expression, site: ir.Site) -> ir.Expression:
        return ir.Need(value.shape._replace(none=False), value, site) if value.shape.none else value

    def assumed(self, atom: ir.Expression) -> ir.Expression:
        """For where a test has shown that it is not none."""
        known = copy(atom)
        known.shape = atom.shape._replace(none=False)
        return known

    def load(self, slot: ir.Expression, shape: Shape, variable: str | None = None) -> ir.Load:
        node = ir.Load(shape, slot, variable)
        if variable and isinstance(slot, ir.Const):
            self.memos.loads[slot.value] = node
        return node

    def lookup(
        self, table: Mapping[Any, Any], key: ir.Expression, site: ir.Site, type: Type
    ) -> ir.Expression:
        if isinstance(key, ir.Const) and key.value in table:
            return constant(table[key.value], type)
        is_list = type.kind is Kind.LIST
        none = any(value is None for value in table.values())
        holes = is_list and any(None in (value or ()) for value in table.values())
        return ir.Lookup(Shape(type, none, holes), table, key, site)

    def part(self, items: Sequence[Any], place: ir.Expression, site: ir.Site, type: Type) -> ir.Expression:
        """One of some known values, by a place that they are sure to have."""
        return self.apply("part", site, type, constant(items, list_of(type)), place)

    def negation(self, test: ir.Expression, site: ir.Site) -> ir.Expression:
        return self.apply("not", site, TRUTH, test)

    def choice(
        self, test: ir.Expression, yes: ir.Expression, no: ir.Expression, site: ir.Site, type: Type
    ) -> ir.Expression:
        if isinstance(test, ir.Const):
            return yes if test.value else no
        return self._made(ir.If(either(type, yes.shape, no.shape), test, yes, no), site)

    def select(
        self, place: ir.Expression, values: Sequence[ir.Expression], site: ir.Site, type: Type, first: int = 0
    ) -> ir.Expression:
        """The value at a place, which must be an atom. It is found by halving."""
        if len(values) == 1:
            return values[0]
        half = len(values) // 2
        is_low = self.apply("less", site, TRUTH, place, constant(first + half))
        low = self.select(place, values[:half], site, type, first)
        return self.choice(
            is_low, low, self.select(place, values[half:], site, type, first + half), site, type
        )

    def named(
        self,
        value: ir.Expression,
        use: Callable[[ir.Expression], ir.Expression],
        site: ir.Site,
        name: str = "it",
    ) -> ir.Expression:
        """For a value that is worked out once, and may be used several times."""
        if is_atom(value):
            return use(value)
        local = ir.Local(name, value.shape)
        body = use(get(local))
        return self._made(ir.Let(body.shape, local, value, body), site)

    def collect(
        self,
        local: ir.Local,
        items: ir.Expression,
        test: ir.Expression | None,
        item: ir.Expression,
        site: ir.Site,
        splices: bool = False,
    ) -> ir.Expression:
        each, bound = item.shape, items.shape.bound
        type = each.type if splices else list_of(each.type)
        if isinstance(test, ir.Const) and test.value:
            test = None
        if splices:
            bound = None if bound is None or each.bound is None else bound * each.bound
        shape = Shape(type, False, each.holes or each.none, bound, grows=each.grows)
        return self._made(ir.Collect(shape, local, items, test, item, site, splices), site)

    def exists(
        self, local: ir.Local, items: ir.Expression, test: ir.Expression, site: ir.Site
    ) -> ir.Expression:
        return self._made(ir.Exists(Shape(TRUTH), local, items, test, site), site)

    def call(self, function: ir.Function, arguments: Sequence[ir.Expression], site: ir.Site) -> ir.Expression:
        shape = function.shape._replace(grows=function.shape.grows or any(a.shape.grows for a in arguments))
        return self._made(ir.Call(shape, function, tuple(arguments), site), site)

    def _made(self, node: ir.Expression, site: ir.Site) -> ir.Expression:
        known = facts(node)
        if not (known.inputs or known.opaque):
            node = self._folded(node, site)
            known = facts(node)
        if known.depth <= _DEEPEST and known.size <= _LARGEST:
            return node
        locals = sorted(
            (each for each in known.inputs if isinstance(each, ir.Local)), key=lambda each: each.name
        )
        return ir.Call(node.shape, self.term("part", locals, node, site), tuple(map(get, locals)), site)

    def _folded(self, node: ir.Expression, site: ir.Site) -> ir.Expression:
        known = facts(node)
        allowed = min(self.folding_fuel, _FOLD_TICKS) - known.cost
        if allowed < 0:
            return node
        tank = [allowed]
        try:
            if isinstance(node, ir.Apply) and known.size == len(node.operands) + 1 and not known.pays:
                values = [each.value for each in node.operands if isinstance(each, ir.Const)]
                value = self._evaluator.operation(node.name, len(values))(tank, *values)
            else:
                value = self._evaluator.function(self.term("constant", (), node, site))(tank)
        except Fault:
            # It may never be reached in play; if it is, it will fail there.
            node.facts = known._replace(opaque=True)
            return node
        finally:
            self.folding_fuel -= known.cost + allowed - max(tank[0], 0)
        return constant(value, node.shape.type)

    def term(
        self, name: str, parameters: Sequence[ir.Local], value: ir.Expression, site: ir.Site
    ) -> ir.Function:
        return self.function(name, parameters, (ir.Return(value),), value.shape, site)

    def function(
        self, name: str, parameters: Sequence[ir.Local], body: ir.Body, shape: Shape, site: ir.Site
    ) -> ir.Function:
        """A function that gives a value and changes nothing, after the passes."""
        charging = Charging(site)
        body, cost = charging.function(self._improved(body))
        nodes = ir.statements(body)
        known = [facts(each) for node in nodes if not isinstance(node, ir.Tell) for each in ir.operands(node)]
        summary = ir.Facts(
            frozenset(each for part in known for each in part.inputs if isinstance(each, int)),
            frozenset().union(*(part.reads for part in known)),
            len(nodes) > 1 or known[0].opaque,
            charging.pays,
            cost,
        )
        return ir.Function(name, tuple(parameters), body, shape, summary)

    def step(self, name: str, parameters: Sequence[ir.Local], body: ir.Body, site: ir.Site) -> ir.Function:
        """A function that does something, and gives a signal."""
        body, cost = Charging(site).function(self._improved((*body, ir.Return(constant(0)))))
        summary = ir.Facts(opaque=True, pays=True, cost=cost)
        calls = (
            each for node in ir.statements(body) for each in ir.operands(node) if isinstance(each, ir.Call)
        )
        reentry = site if any(call.function.reentry for call in calls) else None
        return ir.Function(name, tuple(parameters), body, Shape(NUMBER), summary, must_be_flat(body), reentry)

    def _improved(self, body: ir.Body) -> ir.Body:
        return tuple(
            ir.rewritten(node, lambda value: hoisted(self.memos.marked(value)), self._improved)
            for node in body
        )

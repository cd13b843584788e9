"""The pass that makes work pay for itself beforehand, by the loop or the call, from a tank of fuel.

That is what keeps a stranger's ruleset from hanging or exhausting memory.
"""

from ....dsl.model.types import NUMBER
from ...fuel import STEP
from .. import ir
from ..facts import SMALL_COST, facts, fixed_price, looks_inside, tolls
from ..shapes import Shape

_COSTLY_BRANCH = 100
"""A branch may seldom run. If it costs more than this it pays when it does, not in every round of a loop."""
_A_CALL = 4


def charge(items: ir.Expression, ticks: int, site: ir.Site) -> ir.Expression:
    return ir.Apply(items.shape, "charge", (items, ir.Const(Shape(NUMBER), ticks)), site)


def _may_only_break(node: ir.Statement) -> bool:
    return isinstance(node, ir.Branch) and not node.yes and [type(each) for each in node.no] == [ir.Break]


class Charging:
    """For one function. `site` is blamed where nothing nearer is at hand."""

    def __init__(self, site: ir.Site) -> None:
        self._site = site
        self.pays = False

    def function(self, body: ir.Body) -> tuple[ir.Body, int]:
        """The body, and what its callers must pay."""
        body, cost = self._body(body)
        if cost > SMALL_COST:
            body, cost = self._paying(body, cost, self._site), 0
        return body, cost + _A_CALL

    def _paying(self, body: ir.Body, cost: int, site: ir.Site) -> ir.Body:
        self.pays = True
        return (ir.Pay(cost, site), *body)

    def _body(self, body: ir.Body) -> tuple[ir.Body, int]:
        charged = [self._statement(statement) for statement in body]
        return tuple(statement for statement, _ in charged), sum(cost for _, cost in charged)

    def _statement(self, node: ir.Statement) -> tuple[ir.Statement, int]:
        if isinstance(node, ir.Tell):
            return ir.rewritten(node, self._aside, tuple), node.cost
        if isinstance(node, ir.Loop):
            # A loop that starts by testing whether to stop pays only for the rounds that it goes.
            head = node.body[:1] if _may_only_break(node.body[0]) else ()
            (test, asking), (rest, cost) = self._body(head), self._body(node.body[len(head) :])
            return ir.Loop(
                (*test, *self._paying(rest, max(asking + cost, STEP), node.site)), node.site
            ), asking
        branches = [0]

        def branch(body: ir.Body) -> ir.Body:
            body, cost = self._body(body)
            if cost > _COSTLY_BRANCH:
                return self._paying(body, cost, self._site)
            branches.append(cost)
            return body

        node = ir.rewritten(node, self._value, branch)
        own = (
            node.cost if isinstance(node, ir.Handle) else node.count - 1 if isinstance(node, ir.Store) else 0
        )
        known = [facts(operand) for operand in ir.operands(node)]
        self.pays = self.pays or any(each.pays for each in known)
        return node, own + sum(each.cost for each in known) + max(branches)

    def _paid(self, node: ir.Expression) -> ir.Expression:
        cost = facts(node).cost
        return ir.Paid(node.shape, cost, node, self._site) if cost else node

    def _aside(self, node: ir.Expression) -> ir.Expression:
        return self._paid(self._value(node))

    def _branch(self, node: ir.Expression) -> ir.Expression:
        known = facts(node)
        return self._paid(node) if known.cost > _COSTLY_BRANCH and (known.opaque or known.pays) else node

    def _value(self, node: ir.Expression) -> ir.Expression:
        known = facts(node)
        if not (known.opaque or known.pays):
            return node
        parts = [self._value(part) for part in ir.parts(node)]
        if isinstance(node, ir.If):
            parts[1:] = map(self._branch, parts[1:])
        elif isinstance(node, ir.Once | ir.Sentence):
            parts = [self._paid(part) for part in parts]
        node = ir.with_parts(node, parts)
        if isinstance(node, ir.Apply | ir.Collect | ir.Exists):
            for place, ticks in tolls(node):
                items = parts[place]
                if looks_inside(node, items):
                    parts[place] = ir.Apply(items.shape, "charge_nested", (items,), node.site)
                elif fixed_price(node, items, ticks) is None:
                    parts[place] = charge(items, ticks, node.site)
        return ir.with_parts(node, parts)

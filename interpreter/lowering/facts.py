"""What an expression depends on, and what it costs."""

from typing import assert_never

from ...dsl.model.operations import OPERATIONS
from . import ir
from .ir import Facts

SMALL_COST = 1000
"""Work up to this many ticks is paid for by whoever repeats it; more pays for itself."""

CHARGES = ("charge", "charge_nested")

_A_ROUND = 2
_A_LOOP = 3
"""How much deeper a loop counts, since Python allows fewer of them inside each other."""
_NOTHING = Facts()


def facts(node: ir.Expression) -> Facts:
    if node.facts is None:
        node.facts = _NOTHING if isinstance(node, ir.Const) else _worked_out(node)
    return node.facts


def _worked_out(node: ir.Expression) -> Facts:
    inputs, reads, opaque, pays, cost, size, depth = _NOTHING
    for part in map(facts, ir.parts(node)):
        inputs, reads = inputs | part.inputs, reads | part.reads
        opaque, pays = opaque or part.opaque, pays or part.pays
        cost, size, depth = cost + part.cost, size + part.size, max(depth, part.depth)
    match node:
        case ir.Const() | ir.Need():
            pass
        case ir.Get():
            inputs = frozenset([node.local])
        case ir.Load():
            reads |= {node.variable} if node.variable else set()
            if isinstance(node.slot, ir.Const) and node.count is None:
                inputs = frozenset([node.slot.value])
            else:
                opaque, cost = True, cost + 1 + (node.count or 0) // 4
        case ir.Apply():
            primitive = OPERATIONS[node.name]
            cost, pays = cost + primitive.cost, pays or primitive.pays
            cost += len(node.operands) // 2 if primitive.length == "operands" else 0
            if primitive.reads_cards:
                opaque, reads = (
                    True,
                    reads | {ir.CARDS, ir.ORIGINS if node.name == "played_from" else ir.CARDS},
                )
        case ir.Lookup():
            cost += 1
        case ir.If():
            cost, depth = cost + 1 - min(facts(node.yes).cost, facts(node.no).cost), depth + 1
        case ir.Let():
            inputs = facts(node.value).inputs | (facts(node.body).inputs - {node.local})
        case ir.Collect() | ir.Exists():
            inputs = facts(node.items).inputs | (inputs - {node.local})
            cost, depth = facts(node.items).cost + 4, depth + _A_LOOP
        case ir.Call():
            called = node.function.facts
            inputs, reads, cost = inputs | called.inputs, reads | called.reads, cost + called.cost
            opaque, pays = opaque or called.opaque, pays or called.pays
        case ir.Memo():
            cost = len(node.keys)
        case ir.Once():
            opaque, pays, cost, inputs = True, True, 0, inputs | {node.local}
        case ir.Paid():
            pays, cost = True, 0
        case ir.Sentence() | ir.Later():
            opaque, pays, cost = True, False, 2
        case _:
            assert_never(node)
    for place, ticks in tolls(node):
        price = fixed_price(node, ir.parts(node)[place], ticks)
        cost, pays = cost + (price or 0), pays or price is None
    return Facts(inputs, reads, opaque, pays, cost, size, depth + isinstance(node, ir.Apply))


def tolls(node: ir.Expression) -> list[tuple[int, int]]:
    """The parts that are lists to go through and are not yet paid for, with the ticks for each item."""
    if isinstance(node, ir.Apply) and (walks := OPERATIONS[node.name].walks):
        found = [
            (place, walks)
            for place, operand in enumerate(node.operands)
            # A list that has just been made was paid for by the item, and that covers a quick look at each.
            if operand.shape.is_list
            and not (
                isinstance(operand, ir.Collect) and walks <= _A_ROUND and not looks_inside(node, operand)
            )
        ]
    elif isinstance(node, ir.Collect | ir.Exists):
        found = [(0, max(sum(facts(part).cost for part in ir.parts(node)[1:]), _A_ROUND))]
        if isinstance(node, ir.Collect) and node.splices and not isinstance(node.item, ir.Collect):
            found.append((1, 1))
    else:
        return []
    parts = ir.parts(node)
    return [(place, ticks) for place, ticks in found if not _is_charged(parts[place])]


def _is_charged(items: ir.Expression) -> bool:
    return isinstance(items, ir.Apply) and items.name in CHARGES


def looks_inside(node: ir.Expression, items: ir.Expression) -> bool:
    return isinstance(node, ir.Apply) and items.shape.is_deep and OPERATIONS[node.name].compares


def fixed_price(node: ir.Expression, items: ir.Expression, ticks: int) -> int | None:
    """What going through the list costs at most, if that is too little to be worth counting in play."""
    bound = items.shape.bound
    if bound is None or looks_inside(node, items):
        return None
    if isinstance(node, ir.Apply) or isinstance(items, ir.Const):
        return bound * ticks if bound * ticks <= SMALL_COST else None
    # The list is mostly far shorter than its bound, so only the plainest loops pay for all of that.
    return bound * ticks if bound * (2 * ticks + 4) <= SMALL_COST else None

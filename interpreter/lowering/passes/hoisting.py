"""The pass that works out only once what is the same in every round of a loop.

It stays where it is written, and is worked out when it is first needed. So it fails only where it would have.
"""

from ....dsl.model.types import NONE
from .. import ir
from ..facts import facts
from ..shapes import Shape

_WORTH_KEEPING = 3
"""In ticks."""


def hoisted(node: ir.Expression) -> ir.Expression:
    return _Hoisting().visit(node, [])


class _Hoisting:
    def __init__(self) -> None:
        self._levels: dict[ir.Local | int, int] = {}
        """For each local, how many of the loops around it have a say in its value."""

    def _level(self, node: ir.Expression) -> int:
        return max((self._levels.get(each, 0) for each in facts(node).inputs), default=0)

    def visit(self, node: ir.Expression, loops: list[list[ir.Local]]) -> ir.Expression:
        """`loops` has, for each loop around the node, the locals that are to be unset before it."""
        known = facts(node)
        if not (loops or known.depth > 1) or known.size < 2:
            return node
        if (
            loops
            and (known.cost >= _WORTH_KEEPING or known.pays)
            and (level := self._level(node)) < len(loops)
        ):
            kept = ir.Local("once", node.shape)
            loops[level].append(kept)
            return ir.Once(node.shape, kept, self.visit(node, loops[:level]))
        if isinstance(node, ir.Collect | ir.Exists):
            return self._loop(node, loops, [])
        if isinstance(node, ir.Let):
            self._levels[node.local] = self._level(node.value)
        if isinstance(node, ir.Memo):
            return node
        return ir.with_parts(node, [self.visit(part, loops) for part in ir.parts(node)])

    def _loop(
        self, node: ir.Collect | ir.Exists, loops: list[list[ir.Local]], unset: list[ir.Local]
    ) -> ir.Expression:
        items, *inner = ir.parts(node)
        parts = [self.visit(items, loops)]
        self._levels[node.local] = len(loops) + 1
        looped = ir.with_parts(node, parts + [self.visit(part, [*loops, unset]) for part in inner])
        for local in unset:
            looped = ir.Let(node.shape, local, ir.Const(Shape(NONE), ir.Unset), looped)
        return looped

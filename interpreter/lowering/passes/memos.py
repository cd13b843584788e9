"""The pass that marks what can be remembered, since it depends only on a few cards, seats or words."""

import math

from ....dsl.model.types import Kind, Type
from ...layout import Layout
from .. import ir
from ..facts import SMALL_COST, facts

_MOST_KEYS = 3
_MOST_ENTRIES = 40_000
_WORTH_A_KEY = 3
"""In ticks. Anything cheaper is as soon worked out as looked up."""


class Memos:
    """For one layout, which says how many cards, zones and seats there are."""

    def __init__(self, layout: Layout) -> None:
        self._sizes = {
            Kind.CARD: layout.hidden_card + 1,
            Kind.ZONE: len(layout.zones),
            Kind.TRUTH: 2,
            Kind.PLAYER: len(layout.seats),
            Kind.TEAM: len(layout.members),
            Kind.RULE: len(layout.ruleset.rules),
        }
        self.loads: dict[int, ir.Load] = {}
        """How to read each single slot that holds a variable."""

    def _size(self, type: Type) -> int:
        return (
            len(type.words) if type.closed and type.kind is not Kind.MIXED else self._sizes.get(type.kind, 0)
        )

    def keys(self, node: ir.Expression) -> list[ir.Expression]:
        """All that the expression depends on, if that is little enough for it to be remembered."""
        known = facts(node)
        if known.opaque or known.pays or len(known.inputs) > _MOST_KEYS:
            return []
        if not _WORTH_A_KEY * len(known.inputs) <= known.cost <= SMALL_COST:
            return []
        keys: list[ir.Expression] = []
        for each in sorted(known.inputs, key=lambda each: str(each) if isinstance(each, int) else each.name):
            if isinstance(each, int) and each not in self.loads:
                return []
            keys.append(self.loads[each] if isinstance(each, int) else ir.Get(each.shape, each))
        return keys if 0 < math.prod(self._size(key.shape.type) for key in keys) <= _MOST_ENTRIES else []

    def marked(self, node: ir.Expression) -> ir.Expression:
        """With a `Memo` round each of its largest parts that can be remembered."""
        if facts(node).size < 2:
            return node
        if keys := self.keys(node):
            return ir.Memo(node.shape, tuple(keys), tuple(self._size(key.shape.type) for key in keys), node)
        return ir.with_parts(node, [self.marked(part) for part in ir.parts(node)])

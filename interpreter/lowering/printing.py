"""The IR as text, for tests and for whoever works on a pass: `print(printed(rules.lowered))`."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any, assert_never

from .. import layout as slots
from . import ir
from .lowered import Lowered


def printed(lowered: Lowered) -> str:
    """The blocks, the decisions, and then the functions that those use."""
    printer = _Printer(lowered.layout)
    lines = [f"start at block {lowered.first_block}"]
    for number, block in enumerate(lowered.blocks[1:], 1):
        lines += printer.function(f"block {number}", block)
    for number, decision in enumerate(lowered.decisions[1:], 1):
        for action, offer, take in decision.choices:
            lines += printer.function(f"decision {number}: {printer.name(offer)} offers {action.name}", take)
    for function in printer.functions:
        lines += printer.function(printer.name(function), function)
    return "\n".join(lines) + "\n"


class _Printer:
    def __init__(self, layout: slots.Layout) -> None:
        fixed = {slot: name for name, slot in vars(slots).items() if name.isupper() and isinstance(slot, int)}
        self._slots = fixed | {slot: cell.name for slot, cell in (layout.zones | layout.variables).items()}
        self._slots |= {slot: f"times {name}" for (_, name), slot in layout.counters.items()}
        self._slots |= {s: f"local {n}" for n, s in enumerate(range(layout.first_local, len(layout.initial)))}
        self.functions: list[ir.Function] = []
        self._names: dict[ir.Local | ir.Function, str] = {}
        self._taken: Counter[tuple[type, str]] = Counter()

    def name(self, named: ir.Local | ir.Function) -> str:
        """A second of the same name gets a number."""
        if named not in self._names:
            self._taken[kind := (type(named), named.name)] += 1
            self._names[named] = named.name + (f"#{self._taken[kind]}" if self._taken[kind] > 1 else "")
            self.functions += [named] if isinstance(named, ir.Function) else []
        return self._names[named]

    def function(self, title: str, function: ir.Function) -> list[str]:
        return [f"{title}({', '.join(map(self.name, function.parameters))}):", *self._body(function.body)]

    def _body(self, body: ir.Body) -> Iterator[str]:
        return (f"  {line}" for node in body for line in self._statement(node))

    def _statement(self, node: ir.Statement) -> list[str]:
        match node:
            case ir.Set():
                return [f"{self.name(node.local)} = {self._value(node.value)}"]
            case ir.Store():
                return [f"{self._slot(node.slot, node.count)} = {self._value(node.value)}"]
            case ir.Handle():
                return [" ".join([self._call(node.verb, node.operands), *node.flags])]
            case ir.Branch() if not node.yes:
                return [f"unless {self._value(node.test)}:", *self._body(node.no)]
            case ir.Branch():
                otherwise = ["else:", *self._body(node.no)] if node.no else []
                return [f"if {self._value(node.test)}:", *self._body(node.yes), *otherwise]
            case ir.Loop():
                return ["loop:", *self._body(node.body)]
            case ir.Break():
                return ["break"]
            case ir.Return():
                return [f"return {self._value(node.value)}"]
            case ir.Pay():
                return [f"pay {node.ticks}"]
            case ir.Fail():
                return [f"fail {node.message!r}"]
            case ir.Tell():
                return [f"tell {self._call(node.method, node.operands)}"]
            case ir.Reach():
                return [f"reach {node.place}"]
            case ir.Ask():
                return [
                    line for arm in node.arms for line in (f"on {arm.action.name}:", *self._body(arm.body))
                ]
        assert_never(node)

    def _slot(self, slot: ir.Expression, count: int) -> str:
        name = self._slots.get(slot.value, slot.value) if isinstance(slot, ir.Const) else self._value(slot)
        return f"state[{name}{f', {count} slots' * (count > 1)}]"

    def _call(self, name: str, operands: Iterable[ir.Expression]) -> str:
        return f"{name}({', '.join(map(self._value, operands))})"

    def _value(self, node: ir.Expression) -> str:
        match node:
            case ir.Const():
                return _constant(node.value)
            case ir.Get():
                return self.name(node.local)
            case ir.Load():
                return self._slot(node.slot, node.count or 1)
            case ir.Apply():
                return self._call(node.name, node.operands)
            case ir.Need():
                return f"{self._value(node.value)}!"
            case ir.Lookup():
                return f"{dict(node.table)}[{self._value(node.key)}]"
            case ir.If():
                return (
                    f"(if {self._value(node.test)} then {self._value(node.yes)} else {self._value(node.no)})"
                )
            case ir.Let():
                return (
                    f"(let {self.name(node.local)} = {self._value(node.value)} in {self._value(node.body)})"
                )
            case ir.Collect():
                loop = f"for {self.name(node.local)} in {self._value(node.items)}"
                test = f" where {self._value(node.test)}" if node.test else ""
                return f"[{loop}{test}: {'each of ' * node.splices}{self._value(node.item)}]"
            case ir.Exists():
                return (
                    f"(some {self.name(node.local)} in {self._value(node.items)}: {self._value(node.test)})"
                )
            case ir.Call():
                return self._call(f"@{self.name(node.function)}", node.arguments)
            case ir.Later():
                return self._call(f"later @{self.name(node.function())}", node.arguments)
            case ir.Memo():
                return f"({self._call('memo', node.keys)}: {self._value(node.value)})"
            case ir.Once():
                return f"({self.name(node.local)}: {self._value(node.value)})"
            case ir.Paid():
                return f"(pay {node.ticks}: {self._value(node.value)})"
            case ir.Sentence():
                return self._call("sentence", node.values)
        assert_never(node)


def _constant(value: Any) -> str:
    return "unset" if value is ir.Unset else repr(value)

"""Writes one function of the IR as Python.

Whatever can fail gets a line of its own, so that a traceback leads back to the ruleset's line and column.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, Protocol, assert_never

from ...dsl.model.operations import OPERATIONS, Failure
from ..layout import FUEL, TRACE
from ..lowering import ir
from .trace import WATCHED


class Line(NamedTuple):
    """A line of Python, and where it comes from if it can fail."""

    text: str
    site: ir.Site | None = None


class Names(Protocol):
    """How code refers to what lies outside its function."""

    loud: bool
    watched: bool

    def constant(self, value: Any) -> str: ...

    def callee(self, function: ir.Function) -> str: ...

    def applied(self, name: str, operands: list[str]) -> str: ...


class Writer:
    """Writing an expression may add lines, which prepare for the Python expression that it gives."""

    def __init__(self, names: Names) -> None:
        self._names = names
        self._lines: list[Line] = []
        self._indent = " "
        self._locals: dict[object, str] = {}

    def function(self, name: str, function: ir.Function) -> list[Line]:
        parameters = ", ".join(["S", *map(self._local, function.parameters)])
        self._body(function.body)
        return [Line(f"def {name}({parameters}):"), *self._lines]

    def _local(self, local: object) -> str:
        return self._locals.setdefault(local, f"v{len(self._locals)}")

    def _add(self, text: str, site: ir.Site | None = None) -> None:
        self._lines.append(Line(self._indent + text, site))

    def _named(self, text: str, site: ir.Site | None = None) -> str:
        if site is None and (text.isidentifier() or text.isdigit()):
            return text
        name = self._local(object())
        self._add(f"{name} = {text}", site)
        return name

    @contextmanager
    def _under(self, header: str) -> Iterator[None]:
        self._add(header)
        self._indent += " "
        before = len(self._lines)
        yield
        if len(self._lines) == before:
            self._add("pass")
        self._indent = self._indent[:-1]

    def _pay(self, ticks: int | str, site: ir.Site) -> None:
        self._add(f"S[{FUEL}] = fuel = S[{FUEL}] - {ticks}")
        self._add("if fuel < 0: exhausted()", site)

    @contextmanager
    def _aside(self) -> Iterator[None]:
        saved = self._local(object())
        self._add(f"{saved} = begin_aside(S)")
        yield
        self._add(f"end_aside(S, {saved})")

    def _body(self, body: ir.Body) -> None:
        for node in body:
            self._statement(node)

    def _statement(self, node: ir.Statement) -> None:
        match node:
            case ir.Set():
                self._add(f"{self._local(node.local)} = {self._value(node.value)}")
            case ir.Store():
                value, slot = self._value(node.value), self._value(node.slot)
                many = f"S[{slot}:{slot} + {node.count}] = ({value},) * {node.count}"
                self._add(many if node.count > 1 else f"S[{slot}] = {value}")
            case ir.Handle():
                arguments = ["S", *map(self._value, node.operands), *(f"{flag}=True" for flag in node.flags)]
                self._add(f"{node.verb}({', '.join(arguments)})", node.site)
            case ir.Branch():
                test = self._test(node.test)
                with self._under(f"if {test}:" if node.yes else f"if not {test}:"):
                    self._body(node.yes or node.no)
                if node.yes and node.no:
                    with self._under("else:"):
                        self._body(node.no)
            case ir.Loop():
                with self._under("while True:"):
                    self._body(node.body)
            case ir.Break():
                self._add("break")
            case ir.Return():
                self._add(f"return {self._value(node.value)}")
            case ir.Pay():
                self._pay(node.ticks, node.site)
            case ir.Fail():
                message, code = map(self._names.constant, (node.message, node.code))
                self._add(f"raise Fault({message}, {code})", node.site)
            case ir.Tell():
                if self._names.loud or (self._names.watched and node.method in WATCHED):
                    self._tell(node)
            case ir.Reach():
                self._add(f"reached.add({node.place})")
            case ir.Ask():
                raise AssertionError("flattening leaves no decision")
            case _:
                assert_never(node)

    def _tell(self, node: ir.Tell) -> None:
        trace = f"S[{TRACE}]"
        if not node.operands:
            self._add(f"{trace}.{node.method}(S)", node.site)
            return
        with self._under(f"if {trace}{f' and {trace}.narrating' * node.only_in_play}:"), self._aside():
            arguments = ["S", *map(self._names.constant, node.given), *map(self._value, node.operands)]
            self._add(f"{trace}.{node.method}({', '.join(arguments)})", node.site)

    def _test(self, node: ir.Expression) -> str:
        if isinstance(node, ir.Apply) and node.name == "nonempty":
            return self._value(node.operands[0])
        return self._value(node)

    def _value(self, node: ir.Expression) -> str:
        match node:
            case ir.Get():
                return self._local(node.local)
            case ir.Const():
                return self._names.constant(node.value)
            case ir.Apply():
                return self._apply(node)
            case ir.Load():
                slot = self._value(node.slot)
                return f"S[{slot}]" if node.count is None else f"tuple(S[{slot}:{slot} + {node.count}])"
            case ir.Need():
                value = self._named(self._value(node.value))
                self._add(f"if {value} is None: no_value()", node.site)
                return value
            case ir.Lookup():
                table, key = self._names.constant(node.table), self._named(self._value(node.key))
                self._add(f"if {key} not in {table}: no_entry({key})", node.site)
                return f"{table}[{key}]"
            case ir.If():
                return self._if(node)
            case ir.Let():
                self._add(f"{self._local(node.local)} = {self._value(node.value)}")
                return self._value(node.body)
            case ir.Collect():
                found = self._named("[]")
                self._collect(node, found)
                return f"tuple({found})"
            case ir.Exists():
                return self._exists(node)
            case ir.Call():
                arguments = ", ".join(["S", *map(self._value, node.arguments)])
                return self._named(f"{self._names.callee(node.function)}({arguments})", node.site)
            case ir.Later():
                arguments = ", ".join(
                    [self._names.constant(node.function), "S", *map(self._value, node.arguments)]
                )
                return self._named(f"call_later({arguments})", node.site)
            case ir.Memo():
                return self._memo(node)
            case ir.Once():
                kept = self._local(node.local)
                with self._under(f"if {kept} is Unset:"):
                    self._add(f"{kept} = {self._value(node.value)}")
                return kept
            case ir.Paid():
                self._pay(node.ticks, node.site)
                return self._value(node.value)
            case ir.Sentence():
                return self._sentence(node)
        assert_never(node)

    def _apply(self, node: ir.Apply) -> str:
        primitive, operands = OPERATIONS[node.name], [self._value(each) for each in node.operands]
        if node.name == "charge":
            items = self._named(operands[0])
            self._pay(f"len({items}) * {operands[1]}", node.site)
            return items
        text = self._names.applied(node.name, operands)
        return text if primitive.fails is Failure.NEVER else self._named(text, node.site)

    def _lazily(self, node: ir.Expression) -> tuple[list[Line], str]:
        """The lines of a branch, one level further in, and its value."""
        outer, self._lines, self._indent = self._lines, [], self._indent + " "
        value = self._value(node)
        lines, self._lines, self._indent = self._lines, outer, self._indent[:-1]
        return lines, value

    def _if(self, node: ir.If) -> str:
        test, branches = self._test(node.test), (self._lazily(node.yes), self._lazily(node.no))
        if not any(lines for lines, _ in branches):
            return f"({branches[0][1]} if {test} else {branches[1][1]})"
        result = self._local(object())
        for header, (lines, value) in zip((f"if {test}:", "else:"), branches, strict=True):
            with self._under(header):
                self._lines += lines
                self._add(f"{result} = {value}")
        return result

    def _collect(self, node: ir.Collect, found: str) -> None:
        with self._under(f"for {self._local(node.local)} in {self._value(node.items)}:"):
            if node.test:
                self._add(f"if not {self._test(node.test)}: continue")
            item = node.item
            while node.splices and isinstance(item, ir.Let):
                self._add(f"{self._local(item.local)} = {self._value(item.value)}")
                item = item.body
            if node.splices and isinstance(item, ir.Collect):
                self._collect(item, found)
            else:
                self._add(f"{found}.{'extend' if node.splices else 'append'}({self._value(item)})")

    def _exists(self, node: ir.Exists) -> str:
        found = self._local(object())
        self._add(f"{found} = False")
        with self._under(f"for {self._local(node.local)} in {self._value(node.items)}:"):
            self._add(f"if {self._test(node.test)}: {found} = True; break")
        return found

    def _memo(self, node: ir.Memo) -> str:
        """A table for each key but the last holds the tables for the next, since a tuple is slow to hash."""
        *outer, last = (self._named(self._value(key)) for key in node.keys)
        table = self._names.constant(_tables(len(outer))) + "".join(f"[{key}]" for key in outer)
        found = self._local(object())
        self._add(f"{found} = {table}[{last}]")
        with self._under(f"if {found} is Unset:"):
            self._add(f"{found} = {table}[{last}] = {self._value(node.value)}")
        return found

    def _sentence(self, node: ir.Sentence) -> str:
        sentence = self._names.constant(node.sentence)
        if not self._names.loud:
            return sentence
        if not node.values:
            return f"Phrase({sentence}, ())"
        with self._aside():
            return self._named(f"Phrase({sentence}, ({''.join(f'{self._value(v)}, ' for v in node.values)}))")


def _tables(depth: int) -> dict[Any, Any]:
    return defaultdict(lambda: _tables(depth - 1) if depth else ir.Unset)

"""Expressions for the hurried build, which never has to say where a failure came from."""

import math
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

from ...dsl.base.source import Span
from ...dsl.model import typed
from ..primitives import FULL_TANK
from .code import Code, built_from
from .expressions import Expressions
from .simplifier import FILL_TICKS, Simplifier

_MOST_PARTS = 5000
"""Terms that use each other twice over would otherwise be compiled without end."""
_LONGEST_LIST = 4096


class ListingSimplifier(Simplifier):
    """Keeps tables as lists where it can, since an index is quicker than a hash."""

    _row_fuel = FULL_TANK
    """For tables of two keys. They are kept as rows, and a row is filled whole."""

    def _is_worth_a_table(self, code: Code) -> bool:
        has_lookup = "_[" in code.text
        return super()._is_worth_a_table(code) or (len(code.inputs) == 1 and has_lookup)

    def _filled(self, function: Callable[[Any], Any], domains: list[Collection[Any]]) -> Any:
        values = super()._filled(function, domains)
        keys = domains[0]
        if values.keys() == set(keys) and all(type(key) is int and 0 <= key < _LONGEST_LIST for key in keys):
            return [values.get(key) for key in range(max(keys) + 1)]
        return values

    def _lookup(self, text: str, inputs: list[str], cost: int, span: Span) -> str:
        domains = [self.domains[name] for name in inputs]
        price = cost * math.prod(len(domain) + 1 for domain in domains)
        if len(inputs) == 1 or price > min(self._row_fuel, FILL_TICKS):
            return super()._lookup(text, inputs, cost, span)
        self._row_fuel -= price

        def make() -> Callable[[Any], Any]:
            function = self.module.function(
                "row, key", text.replace(inputs[0], "row").replace(inputs[1], "key")
            )
            return lambda row: self._filled(partial(function, row), domains[1:])

        rows = self.table(make, domains[:1], cost * (len(domains[1]) + 1))
        return f"{rows}[{inputs[0]}][{inputs[1]}]"


class InliningExpressions(Expressions):
    """Compiles a short term afresh at each use, so that it folds and makes tables with its arguments."""

    def __init__(self, *arguments: Any, **named: Any) -> None:
        super().__init__(*arguments, **named)
        self.simplifier = ListingSimplifier(self.module, self.traced)
        self._parts = 0
        self._may_assign = False

    @contextmanager
    def _assigning(self, allowed: bool) -> Iterator[None]:
        """Python has no `:=` in what a comprehension goes through, so it is used only outside them all."""
        outer, self._may_assign = self._may_assign, allowed
        try:
            yield
        finally:
            self._may_assign = outer

    def whole(self, node: typed.Expression) -> Code:
        with self._assigning(True):
            return super().whole(node)

    def compile(self, node: typed.Expression) -> Code:
        self._parts += 1
        is_plain = isinstance(node, typed.TermCall | typed.Operation | typed.Lookup | typed.CardColumn)
        if is_plain or not self._may_assign:
            return super().compile(node)
        with self._assigning(False):
            return super().compile(node)

    def _term(self, term: typed.Term) -> tuple[list[str], Code, Code]:
        with self._assigning(False):
            return super()._term(term)

    def _write_out(self, node: typed.TermCall, arguments: list[Code]) -> Code:
        if self._parts > _MOST_PARTS:
            return super()._write_out(node, arguments)
        with self.apart(node.term.parameters, self._loop):
            self.locals.update(zip(node.term.parameters, arguments, strict=True))
            return self.compile(node.term.body)

    def _call_short(self, node: typed.TermCall, arguments: list[Code]) -> Code:
        if not self._may_assign or self._parts > _MOST_PARTS:
            return super()._call_short(node, arguments)
        named = {
            self.module.name("v"): (parameter, argument)
            for parameter, argument in zip(node.term.parameters, arguments, strict=True)
        }
        inputs = [a if a.is_simple else self._input(name, p.type) for name, (p, a) in named.items()]
        body = self._write_out(node, inputs)
        first = [f"({name} := {a.text}) is {name}" for name, (_, a) in named.items() if not a.is_simple]
        parts = [replace(body, inputs=body.inputs - named.keys()), *arguments]
        return built_from(f"({body.text} if {' and '.join(first)} else None)", parts, bound=body.bound)

"""Makes code faster by running it early: once if it is constant, once per input if it has few."""

import math
from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial
from itertools import product
from typing import Any

from ...dsl.base.source import Span
from ..primitives import FULL_TANK
from .code import SMALL_COST, Code, built_from
from .module import RULE_FAILURES, Module

_FOLD_TICKS = FULL_TANK // 100
FILL_TICKS = FULL_TANK // 50
_MAX_DEPTH = 24
_MAX_PAIRS = 40_000


class Memo(dict[Any, Any]):
    """A pure function as a table that fills as it is asked. Its code is compiled at the first miss."""

    __slots__ = ("_function", "_make")

    def __init__(self, make: Callable[[], Callable[[Any], Any]]) -> None:
        self._make = make
        self._function: Callable[[Any], Any] | None = None

    def __missing__(self, key: Any) -> Any:
        self._function = self._function or self._make()
        value = self[key] = self._function(key)
        return value


class Simplifier:
    """Nothing here evaluates a rule itself; it runs the very code that would run in play."""

    def __init__(self, module: Module, traced: bool) -> None:
        self.module = module
        self.domains: dict[str, Collection[Any]] = {}
        """For the inputs that have few possible values, all of those but none."""
        self._filling_fuel = 0 if traced else FULL_TANK
        self._fuel = FULL_TANK

    @property
    def spent(self) -> int:
        return FULL_TANK - self._fuel

    def constant(self, value: Any, is_list: bool = False) -> Code:
        if is_list and value is not None:
            value = tuple(value)
            return Code(self.module.constant(value), bound=len(value), frozen=True, value=value)
        return Code(self.module.constant(value), value=value)

    def simplify(self, code: Code, span: Span, is_list: bool) -> Code:
        if code.is_known:
            return code
        if not code.opaque and not code.inputs:
            code = self._fold(code, is_list)
        elif self._can_be_a_table(code):
            code = self._tabulate(code, span, is_list)
        return self.as_function(code) if code.depth > _MAX_DEPTH else code

    def _fold(self, code: Code, is_list: bool) -> Code:
        allowed = min(self._fuel, _FOLD_TICKS) - code.cost
        if allowed < 0:
            return code
        scratch = [allowed]
        try:
            return self.constant(self.module.function("S", code.text)(scratch), is_list)
        except RULE_FAILURES:
            # It may never be reached in play; if it is, it will fail there.
            return replace(code, opaque=True)
        finally:
            self._fuel -= code.cost + allowed - max(scratch[0], 0)

    def _can_be_a_table(self, code: Code) -> bool:
        if code.opaque or code.pays or code.cost > SMALL_COST or len(code.inputs) > 2:
            return False
        return 0 < math.prod(len(self.domains.get(name, ())) for name in code.inputs) <= _MAX_PAIRS

    def lookup_function(self, code: Code, item: str) -> str | None:
        """Code for a built-in function that gives the value of `code` for an item, if that can be a table."""
        if item not in code.inputs or not self._can_be_a_table(code):
            return None
        others = sorted(code.inputs - {item})
        text = code.text.replace(item, "item")
        if not others:
            return self.module.constant(Memo(lambda: self.module.function("item", text)).__getitem__)

        def make() -> Callable[[Any], Any]:
            function = self.module.function("other, item", text.replace(others[0], "other"))
            return lambda other: Memo(lambda: partial(function, other)).__getitem__

        return f"{self.module.constant(Memo(make))}[{others[0]}]"

    def _is_worth_a_table(self, code: Code) -> bool:
        return code.cost >= (4 if len(code.inputs) == 1 else 10)

    def _tabulate(self, code: Code, span: Span, is_list: bool) -> Code:
        inputs = sorted(code.inputs)
        if not self._is_worth_a_table(code):
            return code
        text = f"tuple({code.text})" if is_list else code.text
        lookup = self._lookup(text, inputs, code.cost, span)
        cost = min(code.cost, 3 * len(inputs))
        return replace(code, text=lookup, cost=cost, depth=1, loops=False, frozen=is_list)

    def _lookup(self, text: str, inputs: list[str], cost: int, span: Span) -> str:
        for place, name in enumerate(inputs):
            text = text.replace(name, "key" if len(inputs) == 1 else f"key[{place}]")
        memo = self.table(lambda: self.module.function("key", text), [self.domains[n] for n in inputs], cost)
        return self.module.expression_at(span, f"{memo}[{', '.join(inputs)}]", table=memo)

    def table(
        self, make: Callable[[], Callable[[Any], Any]], domains: list[Collection[Any]], cost: int
    ) -> str:
        """The name of a function's table. Fast builds fill it at its first use: a plain dict is faster."""

        def make_and_fill() -> Callable[[Any], Any]:
            function = make()
            price = cost * math.prod(len(domain) + 1 for domain in domains)
            if price <= min(self._filling_fuel, FILL_TICKS):
                self._filling_fuel -= price
                self.module.replace_table(name, self._filled(function, domains))
            return function

        name = self.module.constant(Memo(make_and_fill))
        return name

    def _filled(self, function: Callable[[Any], Any], domains: list[Collection[Any]]) -> Any:
        """A key at which the function fails is left out."""
        columns = [(*domain, None) for domain in domains]
        values = {}
        for key in product(*columns) if columns[1:] else columns[0]:
            try:
                values[key] = function(key)
            except RULE_FAILURES:
                continue
        return values

    def as_function(self, code: Code) -> Code:
        """CPython refuses deep nesting, so a deep expression goes on in a function of its own."""
        call = f"{self.module.name('f')}({', '.join(['S', *sorted(n for n in code.inputs if n[0] != 'S')])})"
        self.module.define(call, [f"return {code.text}"])
        split = built_from(call, [code], 4, opaque=bool(code.inputs) or code.opaque, bound=code.bound)
        return replace(split, depth=1)

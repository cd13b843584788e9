"""Lowers the loops inside expressions."""

from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from ...dsl.base.source import Span
from ...dsl.model import typed
from ...dsl.model.types import Kind, list_of
from ..primitives import STEP
from .code import Code, built_from, repeated
from .operations import as_primitive

if TYPE_CHECKING:
    from .expressions import Expressions


@dataclass
class Loop:
    """A loop whose body is being compiled, and what can be worked out before it."""

    names: set[str]
    before: list[tuple[str, Code]] = field(default_factory=list)


@dataclass
class _Clause:
    span: Span
    name: str
    items: Code
    test: Code | None


def comprehension(expressions: "Expressions", node: typed.Comprehension) -> Code:
    source = expressions.compile(node.binders[0].source)
    if source.bound == 0:
        return expressions.simplifier.constant(node.gather == "all" if node.gather else (), not node.gather)
    loop, clauses = Loop(set()), []
    for place, binder in enumerate(node.binders):
        items = expressions.lazily(binder.source) if place else source
        name = _bind_item(expressions, binder.local)
        loop.names.add(name)
        with expressions.within(None if place else loop):
            test = expressions.compile(binder.test) if binder.test else None
        clauses.append(_Clause(binder.source.span, name, items, test))
    is_plain = len(clauses) == 1
    with expressions.within(loop if is_plain and not clauses[0].test else None):
        item = expressions.frozen(node.item)
    is_filter = is_plain and item.text == clauses[0].name and not node.gather
    code = (is_filter and _sieve(expressions, clauses[0], loop)) or _nest(
        expressions, node, clauses, item, loop
    )
    inputs = code.inputs - loop.names - {name for name, _ in loop.before}
    return replace(code, text=expressions.module.expression_at(node.span, code.text), inputs=inputs)


def _bind_item(expressions: "Expressions", local: typed.Local) -> str:
    name = expressions.bind(local)
    expressions.locals[local] = replace(expressions.locals[local], frozen=True)
    for place, part in enumerate(expressions.unpacked.get(local, ())):
        expressions.locals[part] = Code(f"{name}[{place}]", 2, frozenset([name]), frozen=True)
    return name


def _nest(
    expressions: "Expressions", node: typed.Comprehension, clauses: list[_Clause], item: Code, loop: Loop
) -> Code:
    parts: list[str] = []
    inner = item
    bound: int | None = 1
    for clause in reversed(clauses):
        bound = None if bound is None or clause.items.bound is None else bound * clause.items.bound
        body = built_from("", [inner, clause.test] if clause.test else [inner])
        paid = repeated(clause.items, max(STEP, body.cost))
        inner = built_from("", [paid, replace(body, cost=0)], 4)
        items, ahead = expressions.module.expression_at(clause.span, paid.text), ""
        if clause is clauses[0] and loop.before:
            # Only a list with items may set off what was moved ahead of it, since that could fail.
            whole, items = items, expressions.module.name("v")
            ahead = f"for {items} in ({whole},) if {items} "
            ahead += "".join(f"for {name} in ({code.text},) " for name, code in loop.before)
        parts.insert(
            0, f"{ahead}for {clause.name} in {items}" + (f" if {clause.test.text}" if clause.test else "")
        )
    text = " ".join([item.text, *parts])
    text = f"{node.gather}({text})" if node.gather else f"[{text}]"
    return built_from(text, [inner, *(code for _, code in loop.before)], depth=4, loops=True, bound=bound)


def _sieve(expressions: "Expressions", clause: _Clause, loop: Loop) -> Code | None:
    """A filter whose test is a table runs without entering Python for each item."""
    items, test = clause.items, clause.test
    if test is None or (loop.before and not items.is_simple) or len(loop.before) > 1:
        return None
    table = expressions.simplifier.lookup_function(test, clause.name)
    if table is None:
        return None
    paid = repeated(items, STEP)
    for name, code in loop.before:
        table = table.replace(name, code.text)
    text = f"[*filter({table}, {paid.text})]"
    text = f"{text} if {items.text} else ()" if loop.before else text
    parts = [paid, replace(test, cost=3), *(code for _, code in loop.before)]
    return built_from(text, parts, 4, depth=2, bound=items.bound)


def best(expressions: "Expressions", node: typed.Operation, pairs: typed.Expression) -> Code | None:
    """`highest` or `lowest` by a key that is a table, without making the pairs."""
    if not (isinstance(pairs, typed.Comprehension) and isinstance(pairs.item, typed.Operation)):
        return None
    binder, (key, item) = pairs.binders[0], pairs.item.operands
    key = as_primitive(key)
    # It is compiled again if it is no table, so it must be small.
    operands = (
        key.operands
        if isinstance(key, typed.Operation)
        else key.arguments
        if isinstance(key, typed.TermCall)
        else [key]
    )
    if key.kind is Kind.LIST or not all(
        isinstance(each, typed.Constant | typed.LocalValue) for each in operands
    ):
        return None
    name = expressions.bind(binder.local)
    code = expressions.lazily(key)
    table = expressions.simplifier.lookup_function(code, name)
    if table is None:
        return None
    source = (
        typed.Comprehension(pairs.span, list_of(item.type), item, (binder,)) if binder.test else binder.source
    )
    items = repeated(expressions.compile(source), STEP)
    text = f"{'max' if node.name == 'highest' else 'min'}({items.text}, key={table}, default=None)"
    return built_from(
        expressions.module.expression_at(node.span, text),
        [items, replace(code, inputs=code.inputs - {name})],
        8,
    )

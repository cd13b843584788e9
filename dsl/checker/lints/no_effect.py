"""Warns of what the file that was asked for says to no effect."""

import operator
import re
from collections.abc import Iterable, Iterator
from heapq import nsmallest
from typing import Any

from ...base.diagnostics import Code
from ...base.numbers import write_number
from ...base.source import Span
from ...model import fields, typed
from ...model.types import Kind
from ..context import Context, quote

Unused = tuple[str, str, Span]

_TAKING_FROM = ("single", "present", "cards", "first", "last", "item", "first_few", "last_few")
_TURNED = {"=": "=", "!=": "!=", "<": ">", "<=": ">=", ">": "<", ">=": "<="}
# For each ordering, the end of a column that is likeliest to pass it.
_ORDERINGS = {"<": (operator.lt, 0), "<=": (operator.le, 0), ">": (operator.gt, 1), ">=": (operator.ge, 1)}


def unused_names(cx: Context) -> list[Unused]:
    found = [
        ("the " + what.split()[1], name, span)
        for name, (what, span) in cx.declared.items()
        if name != "score" and not {("name", name), ("term", name)} & cx.used
    ]
    found += [("the step", n, step.name.span) for n, step in cx.steps.items() if ("step", n) not in cx.used]
    found += [
        ("the action", n, e[0].span) for n, e in cx.action_entries.items() if ("action", n) not in cx.used
    ]
    found += [
        ("the moment", n, m.head.name.span) for n, m in cx.moments.items() if ("moment", n) not in cx.used
    ]
    if ("section", "rules") not in cx.used:
        found += [("the rule", rule.name, rule.span) for rule in cx.ruleset.rules[:1]]
    return found


def warn_of_idle_parts(cx: Context, unused: list[Unused]) -> None:
    document = cx.ruleset.document
    for what, name, span in (*unused, *_unused_columns(cx)):
        if span.source is document.source:
            like = next((edit.like for edit in document.edits.get(name, ()) if edit.like), "")
            hint = like and f'to change "{like}", write it outside "add:"'
            if not hint and what == "the action":
                hint = f'write "SEAT chooses {name}" in a step, or give it another action as its "group"'
            cx.report.warning(Code.UNUSED, span, f'nothing uses {what} "{name}"', hint)
    _warn_of_unset_variables(cx, {name for _, name, _ in unused})
    _warn_of_settled_tests(cx)
    _warn_of_hiding_in_the_open(cx)


def _unused_columns(cx: Context) -> Iterator[Unused]:
    """Those added to another file's table. One's own table may have columns just for its readers."""
    root, tables = cx.ruleset.document.root, cx.ruleset.tables.values()
    named = {"id", "name", "value", *(table.key_column for table in tables)}
    for _, zone in fields.mappings(root, "zones"):
        named.update(word.value for word in fields.words(zone.entries.get("shown_in_order")))
    for _, group in fields.mappings(root, "cards"):
        named.update(key.value for key, _ in fields.entries(group, "only"))
        named.add(fields.string(group, "copies"))
        for template in ("id", "name"):
            named.update(name.strip() for name in re.findall(r"\{([^{}]*)\}", fields.string(group, template)))
    for table in tables:
        key, *others = table.grid.header
        for heading in others:
            is_used = heading.value in named or ("column", heading.value) in cx.used
            if heading.source is not key.source and not is_used:
                yield "the column", heading.value, heading.span


def _warn_of_unset_variables(cx: Context, unused: set[str]) -> None:
    for name, variable in cx.ruleset.variables.items():
        is_own = variable.span.source is cx.ruleset.document.source and name != "score"
        if is_own and not variable.start and name not in unused and ("set", name) not in cx.used:
            message = f'nothing sets the variable "{name}", so it keeps its first value'
            hint = 'set it in a step, or give it a "start"'
            cx.report.warning(Code.NEVER_SET, variable.span, message, hint)


def _warn_of_hiding_in_the_open(cx: Context) -> None:
    """Only `show ... only` can close a zone that everyone sees."""
    for what in () if ("phrase", "only") in cx.used else cx.hidden:
        source = what
        while isinstance(source, typed.Operation) and source.name in _TAKING_FROM:
            source = source.operands[0]
        if what.span.source is not cx.ruleset.document.source or not isinstance(source, typed.ZoneValue):
            continue
        if cx.ruleset.zones[source.name].seen_by == "everyone":
            message = f'this hides nothing, because everyone sees "{source.name}"'
            hint = 'make the zone "seen_by: nobody", and move its open cards there "face up"'
            cx.report.warning(Code.BAD_VALUE, what.span, message, hint)


def _warn_of_settled_tests(cx: Context) -> None:
    """A column is compared with a number that none of its cells comes up to."""
    known: dict[object, tuple[set[Any], tuple[Any, Any]]] = {}
    for test in cx.own_comparisons:
        sign, (column, number) = test.name, test.operands
        if isinstance(column, typed.Constant):
            sign, column, number = _TURNED[sign], number, column
        if not isinstance(number, typed.Constant) or number.kind not in (Kind.NUMBER, Kind.DECIMAL):
            continue
        found = _cells(cx, column)
        if found is None:
            continue
        if found[0] not in known:
            values = {value for value in found[1] if value is not None}
            known[found[0]] = values, (min(values, default=0), max(values, default=0))
        values, ends = known[found[0]]
        if sign in _ORDERINGS:
            compare, end = _ORDERINGS[sign]
            can_hold = compare(ends[end], number.value)
        else:
            can_hold = number.value in values
        if not can_hold:
            message = f"{quote(test.span)} {'always' if sign == '!=' else 'never'} holds"
            listed = ", ".join(write_number(n) for n in nsmallest(15, values)) + ", ..." * (len(values) > 15)
            cx.report.warning(Code.BAD_VALUE, test.span, message, f"{quote(column.span)} is one of {listed}")


def _cells(cx: Context, value: typed.Expression) -> tuple[object, Iterable[Any]] | None:
    """If the value is read from a column of numbers, what tells that column from others, and its cells."""
    while isinstance(value, typed.TermCall):
        value = value.term.body
    if value.kind not in (Kind.NUMBER, Kind.DECIMAL):
        return None
    match value:
        case typed.CardColumn(name=name):
            return name, (card.columns.get(name) for card in cx.ruleset.cards)
        case typed.Lookup(cells=cells, keys=(_,)):
            return id(cells), cells.values()
    return None

"""What follows a dot, and what stands in square brackets."""

from dataclasses import replace
from typing import Any

from ...base.diagnostics import Code
from ...base.source import Span
from ...model import typed
from ...model.ruleset import Table
from ...model.types import (
    CARD,
    DECIMAL,
    NOTHING,
    NUMBER,
    NUMERIC,
    PLAYER,
    TRUTH,
    WORDY,
    ZONE,
    Kind,
    Type,
    join,
)
from ...syntax import tree as syntax
from ...syntax.parser import parse_expression
from ..context import Context, Scope, local_value, quote, unknown
from ..lints.cell_words import note_meeting
from ..tables import heading_meant
from .coercion import present
from .families import member
from .names import check_argument
from .notation import notation_text
from .rule_fields import rule_field

_POSITION = {"zone": ZONE, "played_from": PLAYER.or_none(), "face_up": TRUTH, "reversed": TRUTH}
CARD_PROPERTIES = ("id", "name", "value", "owner", *_POSITION)


def check_attribute(cx: Context, node: syntax.Attribute, scope: Scope) -> typed.Expression:
    return column(cx, cx.expression(node.subject, scope), node.name.text, node.name.span, node.span)


def check_moment(cx: Context, node: syntax.Moment, scope: Scope) -> typed.Expression:
    card, name = cx.value(node.subject, scope, CARD), node.name
    if name.text not in cx.moments:
        return cx.no_such("moment", name.text, name.span, cx.moments, 'declare it under "moments"')
    if card.kind is not Kind.CARD:
        return card
    return cx.moment(
        name.text, [card, *(check_argument(cx, each, scope) for each in node.arguments)], node.span
    )


def column(cx: Context, subject: typed.Expression, name: str, at: Span, span: Span) -> typed.Expression:
    if subject.kind is Kind.UNKNOWN:
        return subject
    if subject.kind is Kind.NOTHING:
        return present(cx, subject)
    if subject.kind is Kind.CARD:
        return _card_property(cx, subject, name, at, span)
    if subject.kind is Kind.RULE:
        return rule_field(cx, subject, name, at, span)
    if subject.kind is Kind.ZONE and name == "owner":
        return cx.operation("zone_owner", span, PLAYER.or_none(), subject)
    if subject.kind is Kind.ZONE and name == "key":
        return cx.operation("zone_key", span, _zone_key_type(cx), subject)
    if subject.kind is Kind.ZONE:
        hint = "use count(...)" if name in ("count", "size", "length") else "use top(...) for one card"
        return cx.no_such("property of a zone", name, at, ["owner", "key"], hint)
    if (
        isinstance(subject, typed.Constant)
        and subject.kind is Kind.WORD
        and cx.ruleset.is_alike(subject.value)
        and name in cx.card_columns
    ):
        return card_column(
            cx, typed.Constant(subject.span, CARD, cx.ruleset.card_numbers[subject.value]), name, span
        )
    if subject.kind in WORDY | NUMERIC:
        return _cell(cx, subject, name, at, span)
    message = f'{quote(subject.span)} is {subject.type}, which has no "{name}"'
    return cx.fail(Code.WRONG_TYPE, subject.span, message, "", name)


def _zone_key_type(cx: Context) -> Type:
    type = NOTHING
    for zone in cx.ruleset.zones.values():
        if family := zone.family and (zone.family.second or zone.family):
            type = join(type, NUMBER if family.per != "key" else family.type) or type
    # Which zone it is shows only in play, and so does whether its key is a number.
    if type.kind is Kind.MIXED:
        type = replace(type, words=frozenset(word for word in type.words if isinstance(word, str)))
    return type.or_none()


def _card_property(cx: Context, card: typed.Expression, name: str, at: Span, span: Span) -> typed.Expression:
    if name == "value" and (term := cx.card_value(at)):
        return typed.TermCall(span, term.body.type, term, (card,))
    if name in cx.card_columns:
        return card_column(cx, card, name, span)
    if name in cx.moments:
        return cx.moment(name, [card], span)
    if name == "owner":
        zone = _card_property(cx, card, "zone", at, span)
        return cx.operation("zone_owner", span, PLAYER.or_none(), zone)
    if name in _POSITION:
        cx.reads_state(span)
        return cx.operation(name, span, _POSITION[name], card)
    if (heading := heading_meant(cx, name, cx.card_columns)) != name:
        return card_column(cx, card, heading, span)
    if any(section in ("cards", "tables") for section, _ in cx.ruleset.document.broken):
        return unknown(span)
    if hint := _with_brackets(cx, card, name):
        return cx.fail(Code.UNKNOWN_NAME, at, f'"{name}" is not a column of a card', hint, name)
    return cx.no_such(
        "column of a card", name, at, [*cx.card_columns, *cx.moments, *set(CARD_PROPERTIES) - {"value"}]
    )


def _with_brackets(cx: Context, subject: typed.Expression, name: str) -> str:
    """The hint for `card.damage` or `seat.hand`, where `damage[card]` or `hand[seat]` is meant."""
    part = cx.ruleset.variables.get(name) or cx.ruleset.zones.get(name)
    per = part and part.family and part.family.per
    is_its_key = per == {Kind.CARD: "card", Kind.PLAYER: "player", Kind.TEAM: "team"}.get(subject.kind, "key")
    return f"write {name}[{subject.span.written[:60]}]" if is_its_key else ""


def card_column(cx: Context, card: typed.Expression, name: str, span: Span) -> typed.Expression:
    cx.used.add(("column", name))
    return typed.CardColumn(span, cx.card_columns[name], name, card)


def _tables_keyed_by(cx: Context, type: Type) -> list[Table]:
    def fits(table: Table) -> bool:
        if type.kind in WORDY and type.words:
            has_numbers = type.kind is Kind.MIXED and table.key_type.kind is Kind.NUMBER
            return has_numbers or not type.words.isdisjoint(table.key_type.words)
        kinds = {type.kind, table.key_type.kind}
        return Kind.MIXED in kinds or len(kinds) == 1 or Kind.WORD not in kinds

    return [table for table in cx.ruleset.tables.values() if fits(table)]


def _cell(cx: Context, key: typed.Expression, name: str, at: Span, span: Span) -> typed.Expression:
    fitting = _tables_keyed_by(cx, key.type)
    if not any(name in table.cells for table in fitting):
        name = heading_meant(cx, name, {heading for table in fitting for heading in table.cells})
    tables = [table for table in fitting if name in table.cells]
    tables = [table for table in tables if table.name == key.type.table] or tables
    if not tables:
        known = [heading for table in fitting for heading in table.cells]
        if any(section == "tables" for section, _ in cx.ruleset.document.broken):
            return unknown(span)
        if hint := _with_brackets(cx, key, name):
            return cx.fail(Code.UNKNOWN_NAME, at, f'"{name}" is not a column', hint, name)
        return cx.no_such("column", name, at, known, f"{quote(key.span)} is {key.type}")
    if len(tables) > 1:
        one, other = tables[0].name, tables[1].name
        message = f'the tables "{one}" and "{other}" both have "{name}"'
        return cx.fail(Code.AMBIGUOUS, at, message, f"write {one}[...].{name}", one, other)
    table = tables[0]
    cx.used.update([("name", table.name), ("column", name)])
    note_meeting(cx, key.type.words, table.key_type.words)
    return typed.Lookup(span, table.types[name], table.cells[name], (key,))


def check_index(cx: Context, node: syntax.Index, scope: Scope) -> typed.Expression:
    ruleset, span = cx.ruleset, node.span
    subject = cx.expression(node.subject, scope)
    name = node.subject.text if isinstance(node.subject, syntax.Name) else ""
    if found := member(cx, subject, node, scope):
        return found
    if isinstance(subject, typed.Constant) and name in ruleset.tables:
        key_type = ruleset.tables[name].key_type
        return cx.operation("same", span, key_type, cx.value(node.key, scope, key_type))
    key = cx.expression(node.key, scope)
    if Kind.UNKNOWN in (subject.kind, key.kind):
        return unknown(span)
    if Kind.NOTHING in (subject.kind, key.kind):
        return present(cx, subject if subject.kind is Kind.NOTHING else key)
    if subject.kind in {Kind.CARD} | WORDY | NUMERIC and key.kind is Kind.WORD and key.type.words:
        return _chosen_column(cx, subject, key, span)
    is_list = subject.kind is Kind.LIST or (isinstance(subject, typed.ZoneValue) and subject.key)
    hint = "use item(..., n) for the n-th" if is_list else 'only "one_per" gives it many'
    return cx.fail(Code.WRONG_TYPE, node.key.span, f"{quote(subject.span)} takes nothing in [ ]", hint)


def _chosen_column(
    cx: Context, subject: typed.Expression, key: typed.Expression, span: Span
) -> typed.Expression:
    type = NOTHING
    columns: dict[str, Any] = {}
    for name in sorted(map(str, key.type.words)):
        cell = column(cx, subject, name, key.span, span)
        if isinstance(key, typed.Constant) or cell.kind is Kind.UNKNOWN:
            return cell
        if subject.kind is Kind.CARD and name in cx.card_columns:
            columns[name] = {n: card.columns.get(name) for n, card in enumerate(cx.ruleset.cards)}
        elif isinstance(cell, typed.Lookup):
            columns[name] = cell.cells
        joined = join(type, cell.type)
        if joined is None or name not in columns:
            message = f'the column "{name}" is not of a kind with the others'
            return cx.fail(Code.WRONG_TYPE, key.span, message, "", name)
        type = joined
    return typed.Lookup(span, type, columns, (key, subject))


def check_side(cx: Context, node: syntax.Side, scope: Scope) -> typed.Expression:
    span = node.span
    subject = cx.expression(node.subject, scope)
    if not isinstance(node.column, syntax.Name | syntax.Symbol | syntax.Quoted):
        return cx.fail(Code.WRONG_TYPE, node.column.span, "a column's name should stand beside the /")
    if subject.kind is Kind.NOTHING:
        return present(cx, subject)
    parameter = local_value(typed.Local("subject", subject.type), subject.span)
    name = node.column.text
    name = name if name in cx.card_columns else cx.spellings.get(name, name)
    pair = column(cx, parameter, name, node.column.span, span)
    if pair.kind is Kind.UNKNOWN:
        return pair
    if pair.kind is not Kind.PAIR:
        message = f'the column "{name}" has no two-sided cells like 3/5'
        return cx.fail(Code.WRONG_TYPE, node.column.span, message)

    def side(which: int) -> typed.Expression:
        number = cx.operation("second_side" if which else "first_side", span, NUMBER, pair)
        term = _sides_term(cx, span)
        return typed.TermCall(span, term.body.type, term, (number,)) if term else number

    body = side(node.side)
    if subject.kind is CARD.kind:
        is_reversed = _card_property(cx, parameter, "reversed", span, span)
        body = cx.operation("if", span, body.type, is_reversed, side(1 - node.side), body)
    return typed.TermCall(span, body.type, typed.Term((parameter.local,), body), (subject,))


def _sides_term(cx: Context, use: Span) -> typed.Term | None:
    text = notation_text(cx, "sides")
    if text is None:
        return None
    side = typed.Local("side", NUMBER)

    def check() -> typed.Term:
        return typed.Term((side,), cx.value(parse_expression(text, cx.report), Scope().inner(side), DECIMAL))

    return cx.once('the notation\'s "sides"', use, check)

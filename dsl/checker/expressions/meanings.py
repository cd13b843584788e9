"""Gives each expression its meaning and its type."""

from functools import partial
from typing import assert_never

from ...base.diagnostics import Code
from ...base.wording import CONJUNCTIONS
from ...model import typed
from ...model.types import CARDS, DECIMAL, NUMBER, TEXT, Kind, Type
from ...syntax import tree as syntax
from ..context import Context, Scope, local_value, quote, unknown
from . import notation
from .abilities import check_can
from .coercion import as_list, checked_list, unify
from .functions import check_binder, check_call
from .lookups import check_attribute, check_index, check_moment, check_side
from .names import check_name, is_declared, kinds_wanted, word
from .operators import check_binary, check_unary
from .ranges import check_stride


def check_expression(
    cx: Context, node: syntax.Expression, scope: Scope, expected: Type | None
) -> typed.Expression:
    span = node.span
    match node:
        case syntax.Name(_, text):
            is_spelling = not is_declared(cx, text, scope) and text not in cx.ruleset.card_numbers
            meant = notation.alone(cx, text, span, expected) if is_spelling else None
            return meant or check_name(cx, node, scope, expected)
        case syntax.Symbol(_, text):
            if meant := notation.alone(cx, text, span, expected):
                return meant
            is_word = text in cx.words or text in cx.symbols
            return word(cx, text, span, expected) if is_word else notation.unknown_symbol(cx, node)
        case syntax.Quoted(_, text):
            return _quoted(cx, text, node, expected)
        case syntax.Number(_, value):
            return typed.Constant(span, DECIMAL if "." in span.written else NUMBER, value)
        case syntax.Sentence():
            return check_sentence(cx, node, scope)
        case syntax.AllCards():
            return typed.Constant(span, CARDS, cx.listed("all cards", range(len(cx.ruleset.cards))))
        case syntax.ListOf(_, items):
            wanted = expected.item if expected and expected.kind is Kind.LIST else expected
            wanted = kinds_wanted(cx, items, scope) or wanted
            type, values = unify(cx, [cx.expression(item, scope, wanted) for item in items])
            return cx.operation("list", span, checked_list(cx, type, span), *values)
        case syntax.Prefixed(_, prefix, symbol):
            return notation.check_prefixed(cx, prefix, symbol, span)
        case syntax.Attribute():
            return check_attribute(cx, node, scope)
        case syntax.Moment():
            return check_moment(cx, node, scope)
        case syntax.May():  # the statements take it wherever it belongs
            return cx.fail(Code.WRONG_PLACE, span, '"may" cannot stand here', 'write "if SEAT may ...:"')
        case syntax.Index():
            return check_index(cx, node, scope)
        case syntax.Side():
            return check_side(cx, node, scope)
        case syntax.Call():
            return check_call(cx, node, scope)
        case syntax.Unary():
            return check_unary(cx, node, scope)
        case syntax.Binary():
            return check_binary(cx, node, scope, expected)
        case syntax.Stride():
            return check_stride(cx, node, scope)
        case syntax.Can():
            return check_can(cx, node, scope)
        case syntax.Conditional(_, test, yes, no):
            condition = cx.test(test, scope)
            type, branches = unify(cx, [cx.expression(branch, scope, expected) for branch in (yes, no)])
            if type.kind is Kind.LIST and type.optional:
                return cx.fail(Code.WRONG_TYPE, span, "a list is never none", "write () for an empty list")
            return cx.operation("if", span, type, condition, *branches)
        case syntax.Filter():
            binder, _ = check_binder(cx, node.binder, scope)
            item = local_value(binder.local, span)
            return typed.Comprehension(span, checked_list(cx, item.type, span), item, (binder,))
        case syntax.Mapped():
            return _mapped(cx, node, scope)
        case syntax.Ranking():
            message = '"by" belongs inside highest, lowest, sorted, groups, runs or best_split'
            return cx.fail(Code.WRONG_PLACE, node.key.span, message)
        case syntax.Invalid():
            return unknown(span)
    assert_never(node)


def _quoted(cx: Context, text: str, node: syntax.Expression, expected: Type | None) -> typed.Expression:
    if (
        expected
        and expected.kind is Kind.CARD
        and text in cx.ruleset.card_numbers
        and not cx.ruleset.is_alike(text)
    ):
        return typed.Constant(node.span, expected.or_none(False), cx.ruleset.card_numbers[text])
    if expected and cx.spellings.get(text) in expected.words:
        return word(cx, text, node.span, expected)
    cx.named_words.add(text)
    return typed.Constant(node.span, Type(Kind.WORD, words=frozenset([text])), text)


def _mapped(cx: Context, node: syntax.Mapped, scope: Scope) -> typed.Expression:
    def check(
        written: tuple[syntax.Binder, ...], scope: Scope, binders: tuple[typed.Binder, ...]
    ) -> typed.Expression:
        if not written:
            item = cx.expression(node.item, scope)
            return typed.Comprehension(node.span, checked_list(cx, item.type, node.span), item, binders)
        binder, inner = check_binder(cx, written[0], scope)
        rest = partial(check, written[1:], inner, (*binders, binder))
        return cx.nested("expressions", node.span, rest) if written[1:] else rest()

    return check(node.binders, scope, ())


def check_sentence(cx: Context, node: syntax.Sentence, scope: Scope) -> typed.Sentence:
    parts = (part if isinstance(part, str) else _placeholder(cx, part, scope) for part in node.parts)
    return typed.Sentence(node.span, TEXT, tuple(parts))


def _placeholder(cx: Context, node: syntax.Placeholder, scope: Scope) -> typed.Placeholder:
    value = cx.expression(node.value, scope)
    if node.wording in CONJUNCTIONS:
        if value.kind is Kind.ZONE:
            cx.reads_state(value.span)
            value = cx.operation("in_order", value.span, CARDS, value)
        return typed.Placeholder(as_list(cx, value), node.layout, wording=node.wording)
    if node.wording:
        if value.kind in (Kind.LIST, Kind.ZONE):
            value = cx.operation("count", value.span, NUMBER, as_list(cx, value))
        return typed.Placeholder(cx.coerce(value, DECIMAL), node.layout, wording=node.wording)
    match value:
        # The card itself goes into the sentence, so that it is named only to those who may see it.
        case typed.CardColumn(name="id" | "name" as style, card=card):
            return typed.Placeholder(card, node.layout, style)
    if value.kind is Kind.CHANGES:
        cx.report.error(Code.WRONG_TYPE, value.span, f"{quote(value.span)} cannot be put into words")
    if isinstance(value, typed.ZoneValue) and value.kind is Kind.ZONE:
        cx.reads_state(value.span)
        value = cx.operation("in_order", value.span, CARDS, value)
    return typed.Placeholder(value, node.layout)

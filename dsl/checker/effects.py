"""Card effects: the moments that a ruleset declares, and what each kind of card does at them."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from ..base.diagnostics import Code
from ..base.source import Span, Text
from ..model import fields, typed
from ..model.document import Mapping
from ..model.types import CARD, NONE, NUMBER, TRUTH, Kind, Type
from ..syntax import tree as syntax
from ..syntax.indentation import parse_steps
from ..syntax.parser import parse_expression
from .context import Context, Definition, Effect, Moment, Scope, how_to_write, local_value, unknown
from .declarations import read_type
from .expressions.coercion import present
from .expressions.lookups import CARD_PROPERTIES

T = TypeVar("T")

_NOTHING_SAID = {Kind.NUMBER: 0, Kind.DECIMAL: 0, Kind.TRUTH: False, Kind.LIST: ()}


def declare_moment(cx: Context, head: Definition, entry: Mapping) -> None:
    name, written = head.name, fields.text(entry, "type")
    if written is None:
        cx.broken.add(name.text)
        return
    if name.text in (*cx.card_columns, *CARD_PROPERTIES, *cx.moments):
        message = f'the cards have a "{name.text}" already'
        cx.report.error(Code.DUPLICATE_NAME, name.span, message, "give the moment another name")
    for parameter in head.parameters:
        if parameter.text == "card":
            message = 'in an effect, "card" is the card that has it'
            cx.report.error(Code.DUPLICATE_NAME, parameter.span, message, 'call this one "other"')
    head.parameters = (syntax.Name(name.span, "card"), *head.parameters)
    type = None if written.value.strip() == "steps" else read_type(cx, written)[0]
    cx.moments[name.text] = Moment(head, type, fields.text(entry, "default"))


def declare_effects(cx: Context) -> None:
    kinds = _kinds(cx) if "effects" in cx.ruleset.document.root.entries else {}
    taken: dict[tuple[str, int], str] = {}
    for key, entry in fields.mappings(cx.ruleset.document.root, "effects"):
        cards = _cards_meant(cx, key, kinds)
        cx.accounted_for.update(cards)
        for name, text in entry.entries.items():
            at = entry.keys[name].span
            if name not in cx.moments:
                cx.no_such("moment", name, at, cx.moments, 'declare it under "moments"')
            elif isinstance(text, Text):
                cx.count_parts(len(cards) // 10, at)
                cx.moments[name].effects.append(Effect(f"{key.value}.{name}", at, cards, text))
                others = {taken.setdefault((name, card), key.value) for card in cards} - {key.value}
                if others:
                    message = f'"{min(others)}" has a "{name}" for the same cards already'
                    cx.report.error(Code.DUPLICATE_NAME, at, message, "a card has one effect at each moment")


def _kinds(cx: Context) -> dict[str, dict[str, list[int]]]:
    """For each word that can stand for some cards, the columns that have it, and the cards by each."""
    cards, kinds = cx.ruleset.cards, dict[str, dict[str, list[int]]]()
    columns = dict.fromkeys(["name", *(table.key_column for table in cx.ruleset.tables.values())])
    for number, card in enumerate(cards):
        first = card if card.first_copy is None else cards[card.first_copy]
        for column in (*columns, "id"):
            if (word := first.columns.get(column)) is not None:
                kinds.setdefault(str(word), {}).setdefault(column, []).append(number)
    return _sorts(cx) | kinds


def _sorts(cx: Context) -> dict[str, dict[str, list[int]]]:
    """The same for the words in any column, such as a type or a tag. A name, an id or a key hides them."""
    sorts: dict[str, dict[str, list[int]]] = {}
    for number, card in enumerate(cx.ruleset.cards):
        for column, cell in card.columns.items():
            for word in dict.fromkeys(cell) if isinstance(cell, tuple) else [cell]:
                if isinstance(word, str) and column != "id":
                    sorts.setdefault(word, {}).setdefault(column, []).append(number)
    return sorts


def _cards_meant(cx: Context, key: Text, kinds: dict[str, dict[str, list[int]]]) -> list[int]:
    by_column = kinds.get(key.value)
    if by_column is None:
        if not cx.lacks_cards:
            cx.no_such(
                "kind of card",
                key.value,
                key.span,
                kinds,
                "write a card's name or id, or a word in a column",
            )
        return []
    (column, cards), *others = by_column.items()
    if "id" in by_column:
        return sorted(set(by_column["id"]))
    for other, some in others:
        if set(some) != set(cards):
            message = f'"{key.value}" could be the {column} of some cards or the {other} of others'
            cx.report.error(Code.AMBIGUOUS, key.span, message)
    return cards


def moment_value(
    cx: Context, moment: Moment, arguments: list[typed.Expression], span: Span
) -> typed.Expression:
    """`card.moment`. For a moment of steps, that tells only whether the card has any."""
    type = moment.type
    if type is None:
        has_it = {card: case > 0 or None for card, case in _cases(cx, moment).items()}
        return typed.Lookup(span, Type(Kind.CHANGES, optional=True), has_it, (present(cx, arguments[0]),))
    if moment.default is None and type.kind not in _NOTHING_SAID:
        type = type.or_none()
    term = _instance(cx, moment, arguments, span, lambda given: _values(cx, moment, type, given))
    return typed.TermCall(span, type, term, tuple(arguments)) if term else unknown(span)


def moment_steps(cx: Context, moment: Moment, arguments: list[typed.Expression], span: Span) -> typed.Body:
    """`do card.moment`"""
    routine = _instance(cx, moment, arguments, span, lambda given: _steps(cx, moment, given))
    return (typed.Run(span, routine, tuple(arguments)),) if routine else ()


def _instance(
    cx: Context,
    moment: Moment,
    arguments: list[typed.Expression],
    span: Span,
    check: Callable[[tuple[typed.Local, ...]], T],
) -> T | None:
    name, wanted = moment.head.name.text, moment.head.parameters[1:]
    if len(arguments[1:]) != len(wanted):
        cx.used.add(("moment", name))
        message = f'this is not what the moment "{name}" takes'
        cx.report.error(Code.WRONG_COUNT, span, message, how_to_write(f"card.{name}", wanted))
        return None
    arguments[0] = present(cx, arguments[0])
    return cx.instance("moment", moment.head, arguments, span, check, is_routine=moment.type is None)


def _cases(cx: Context, moment: Moment) -> dict[int, int]:
    """For each card, the number of its effect from 1; or 0. A card out of sight comes last, and has -1."""
    if not moment.cases:
        moment.cases = dict.fromkeys(range(len(cx.ruleset.cards)), 0) | {len(cx.ruleset.cards): -1}
        for case, effect in enumerate(moment.effects, 1):
            moment.cases |= dict.fromkeys(effect.cards, case)
    return moment.cases


def _switch(
    cx: Context,
    moment: Moment,
    card: typed.Local,
    cases: Sequence[T],
    either: Callable[[typed.Expression, T, T], T],
    first: int = 0,
) -> T:
    """The case for the card, found by halving."""
    if len(cases) == 1:
        return cases[0]
    span, half = moment.head.name.span, len(cases) // 2
    case = typed.Lookup(span, NUMBER, _cases(cx, moment), (local_value(card, span),))
    is_low = cx.operation("<", span, TRUTH, case, typed.Constant(span, NUMBER, first + half))
    low = _switch(cx, moment, card, cases[:half], either, first)
    return either(is_low, low, _switch(cx, moment, card, cases[half:], either, first + half))


def _values(cx: Context, moment: Moment, type: Type, given: tuple[typed.Local, ...]) -> typed.Term:
    span, scope = moment.head.name.span, Scope().inner(*given)
    nothing = typed.Constant(span, NONE, None)
    unsaid = typed.Constant(span, type, _NOTHING_SAID[type.kind]) if type.kind in _NOTHING_SAID else nothing

    def value(text: Text) -> typed.Expression:
        return cx.value(parse_expression(text, cx.report), scope, type)

    cases = [
        unsaid if type.kind is Kind.LIST else nothing,
        value(moment.default) if moment.default else nothing if type.optional else unsaid,
        *(value(effect.text) for effect in moment.effects),
    ]
    body = _switch(cx, moment, given[0], cases, lambda *parts: cx.operation("if", span, type, *parts), -1)
    return typed.Term(given, body)


def _steps(cx: Context, moment: Moment, given: tuple[typed.Local, ...]) -> typed.Routine:
    name = moment.head.name

    def run(title: str, span: Span, text: Text) -> typed.Body:
        own = tuple(typed.Local(each.name, each.type, named_at=each.named_at) for each in given)
        body = cx.body(parse_steps(text, cx.report, cx.steps), Scope(moment=name.text).inner(*own))
        effect = typed.Routine(title, span, own, body, is_step=True)
        return (typed.Run(span, effect, tuple(local_value(each, span) for each in given)),)

    cases = [
        run(f"{name.text}.default", name.span, moment.default) if moment.default else (),
        *(run(effect.name, effect.span, effect.text) for effect in moment.effects),
    ]
    body = _switch(cx, moment, given[0], cases, lambda *parts: (typed.If(name.span, *parts),))
    return typed.Routine(name.text, name.span, given, body)


def check_unused_moments(cx: Context) -> None:
    for moment in cx.moments.values():
        if not moment.head.instances:
            span, others = moment.head.name.span, moment.head.parameters[1:]
            arguments = [typed.Constant(span, CARD, 0), *(unknown(span) for _ in others)]
            (moment_value if moment.type else moment_steps)(cx, moment, arguments, span)

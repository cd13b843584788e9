"""What a bare name or word means."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import TypeGuard

from ...base.diagnostics import Code
from ...base.limits import MAX_NUMBER
from ...base.source import Span
from ...model import typed
from ...model.ruleset import Family
from ...model.types import (
    CARD,
    NONE,
    NUMBER,
    PLAYER,
    PLAYERS,
    RULE,
    TEAM,
    TRUTH,
    WORD,
    WORDY,
    ZONE,
    Kind,
    Type,
    list_of,
)
from ...syntax import tree as syntax
from ...syntax.parser import parse_expression
from ..context import Context, Definition, Scope, local_value, unknown
from .coercion import present
from .rule_fields import matching_rule

_CONSTANTS = {
    "true": (TRUTH, True),
    "false": (TRUTH, False),
    "none": (NONE, None),
    "unlimited": (NUMBER, MAX_NUMBER),
}
_BUILT_IN = (*_CONSTANTS, "players", "teams", "matching_rule")
_HINTS = {
    "player": 'only an action has "player"; pass it in as a parameter',
    "actor": 'only an action has "actor"; pass it in as a parameter',
}
_FALLBACKS = {
    "empty": 'write "is empty" or "is not empty"',
    "highest": 'write "highest score", or "highest(card in PILE by ...)"',
    "lowest": 'write "lowest score", or "lowest(card in PILE by ...)"',
    "more": 'to test selections, put them in brackets: "(3 or more of PILE) is empty"',
}
"""For a name that is near to none."""
STEP_AS_VALUE = 'a step cannot stand in an expression; one with "give" can stand alone after "let NAME be"'


def is_declared(cx: Context, name: str, scope: Scope) -> bool:
    return name in scope.locals or name in cx.declared


def is_own_value(cx: Context, name: str, scope: Scope) -> bool:
    """Whether the ruleset gives this bare name a meaning, which hides any other."""
    others = (cx.words, cx.ruleset.card_numbers, cx.rule_texts, cx.prefixes, cx.symbols)
    return is_declared(cx, name, scope) or any(name in names for names in others)


def check_name(cx: Context, node: syntax.Name, scope: Scope, expected: Type | None) -> typed.Expression:
    name, span, ruleset = node.text, node.span, cx.ruleset
    wanted = expected.item if expected and expected.kind is Kind.LIST else expected
    is_wanted_word = wanted is not None and cx.spellings.get(name, name) in wanted.words
    if is_declared(cx, name, scope):
        meant = _declared(cx, node, scope)
        if is_wanted_word and name not in scope.locals and expected is wanted:
            message = f'"{name}" could be {cx.declared[name][0]} or the word'
            return cx.fail(Code.AMBIGUOUS, span, message, f'for the word, write it in quotes: "{name}"')
        return meant
    if is_wanted_word:
        return word(cx, name, span, wanted)
    if wanted and wanted.kind is Kind.RULE and name in (rules := [rule.name for rule in ruleset.rules]):
        return typed.Constant(span, RULE, rules.index(name))
    if name in _BUILT_IN:
        return _built_in(cx, node)
    if ruleset.is_alike(name):
        return word(cx, name, span, None)
    if name in ruleset.card_numbers:
        return typed.Constant(span, CARD, ruleset.card_numbers[name])
    if wanted and wanted.kind is Kind.CARD and cx.lacks_cards:
        return unknown(span)
    if name in cx.words or name in cx.spellings:
        return word(cx, name, span, wanted)
    return _unknown_name(cx, node, scope, wanted)


def word(cx: Context, text: str, span: Span, wanted: Type | None) -> typed.Expression:
    if wanted is None or text not in wanted.words:
        text = text if text in cx.words and not wanted else cx.spellings.get(text, text)
    cx.named_words.add(text)
    return typed.Constant(span, Type(Kind.WORD, words=frozenset([text])), text)


def _declared(cx: Context, node: syntax.Name, scope: Scope) -> typed.Expression:
    name, span, ruleset = node.text, node.span, cx.ruleset
    if name in scope.locals:
        cx.used.add(("local", name))
        return local_value(scope.locals[name], span)
    cx.used.add(("name", name))
    if name in ruleset.options:
        return typed.OptionValue(span, ruleset.options[name].type, name)
    if name in ruleset.tables:
        table = ruleset.tables[name]
        return typed.Constant(span, list_of(table.key_type), cx.listed(name, table.keys))
    if name in ruleset.zones:
        return typed.ZoneValue(span, list_of(ZONE) if ruleset.zones[name].family else ZONE, name, None)
    if name in ruleset.variables:
        cx.reads_state(span)
        if name in cx.terms:  # a score that is a term, which must not lead back to itself
            call_term(cx, cx.terms[name], [typed.Constant(span, PLAYER, 1)], span)
        type = variable_type(cx, name)
        return typed.StateValue(span, list_of(type) if ruleset.variables[name].family else type, name, None)
    if name in cx.terms:
        return call_term(cx, cx.terms[name], [], span)
    return unknown(span)


def variable_type(cx: Context, name: str) -> Type:
    """What reading it gives, which is none while it waits for a first value."""
    variable = cx.ruleset.variables[name]
    waits = variable.type.kind in (Kind.CARD, Kind.ZONE, Kind.RULE, Kind.MIXED) or variable.type == WORD
    return variable.type.or_none() if waits or variable.type.table else variable.type


def _built_in(cx: Context, node: syntax.Name) -> typed.Expression:
    if node.text in _CONSTANTS:
        return typed.Constant(node.span, *_CONSTANTS[node.text])
    if node.text == "players":
        return cx.operation("players", node.span, PLAYERS)
    if node.text == "teams":
        needs_teams(cx, node.span)
        return cx.operation("teams", node.span, list_of(TEAM))
    return matching_rule(cx, node.span)


def needs_teams(cx: Context, span: Span) -> None:
    if not cx.ruleset.most_teams:
        cx.report.error(Code.WRONG_PLACE, span, "this game has no teams", 'add "teams: 2" at the top')


def _unknown_name(cx: Context, node: syntax.Name, scope: Scope, wanted: Type | None) -> typed.Expression:
    ruleset = cx.ruleset
    if cx.lacks_cards and not node.text.islower():  # most likely the id of one of them
        return unknown(node.span)
    if node.text in _HINTS:
        return cx.fail(Code.UNKNOWN_NAME, node.span, f'there is no "{node.text}" here', _HINTS[node.text])

    def candidates() -> Iterator[str]:
        yield from scope.locals
        if wanted and wanted.kind in WORDY:
            yield from (word for word in wanted.words if isinstance(word, str))
        yield from (*cx.declared, *_BUILT_IN, *ruleset.card_numbers)
        if not (wanted and wanted.closed):
            yield from sorted(cx.words)
        yield from cx.spellings
        yield from (rule.name for rule in ruleset.rules)

    if node.text in cx.action_entries and wanted == TRUTH:
        hint = f'it is an action; to ask whether it is legal, write "SEAT can {node.text}" in full'
        return cx.fail(Code.UNKNOWN_NAME, node.span, f'no value is called "{node.text}"', hint)
    what = "zone" if wanted and wanted.kind is Kind.ZONE else ""
    hint = STEP_AS_VALUE if node.text in cx.steps else _FALLBACKS.get(node.text, "")
    return cx.no_such(what, node.text, node.span, candidates(), hint)


def _is_kind(node: syntax.Expression, cx: Context, scope: Scope) -> TypeGuard[syntax.Name]:
    """A row that makes several cards gives its key to the first as an id, but that one is seldom meant."""
    if not isinstance(node, syntax.Name) or is_declared(cx, node.text, scope):
        return False
    return node.text in cx.words and cx.ruleset.is_first_of_copies(node.text)


def kinds_wanted(cx: Context, items: Iterable[syntax.Expression], scope: Scope) -> Type | None:
    """In a list that names alike copies, every id is a word."""
    is_of_kinds = any(_is_kind(item, cx, scope) and cx.ruleset.is_alike(item.text) for item in items)
    return cx.card_columns["id"] if is_of_kinds else None


def check_argument(cx: Context, node: syntax.Expression, scope: Scope) -> typed.Expression:
    if _is_kind(node, cx, scope):
        return word(cx, node.text, node.span, None)
    value = cx.expression(node, scope)
    if isinstance(node, syntax.ListOf) and value.type.is_cards:
        ids = [
            item.text
            for item in node.items
            if isinstance(item, syntax.Name) and not is_declared(cx, item.text, scope)
        ]
        if len(ids) == len(node.items) and set(ids) <= cx.words & cx.ruleset.card_numbers.keys():
            # Only their use will tell whether the cards or the words are meant.
            return cx.operation("same", node.span, list_of(replace(CARD, words=frozenset(ids))), value)
    return value


def call_term(
    cx: Context, definition: Definition, arguments: list[typed.Expression], span: Span
) -> typed.Expression:
    def check(parameters: tuple[typed.Local, ...]) -> typed.Term:
        definition.parsed = definition.parsed or parse_expression(definition.text, cx.report)
        return typed.Term(parameters, cx.expression(definition.parsed, Scope().inner(*parameters)))

    term = cx.instance("term", definition, arguments, span, check)
    return typed.TermCall(span, term.body.type, term, tuple(arguments)) if term else unknown(span)


def family_key(cx: Context, family: Family, value: typed.Expression) -> typed.Expression:
    """What stands in the brackets after a zone or a variable."""
    # A key that is not there is found by looking it up, so only one written out needs a test here.
    is_looked_up = family.per == "key" and not isinstance(value, typed.Constant)
    wanted = replace(family.type, closed=False) if is_looked_up and value.kind not in WORDY else family.type
    checked = cx.coerce(value, wanted)
    return checked if family.per != "team" else present(cx, checked)

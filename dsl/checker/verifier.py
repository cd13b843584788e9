"""Holds what the checker made to the table of operations, so that a back end can trust every type.

It goes by kinds and by the depth of lists. Which words a value can be, and whether it can be none, is
tested in play.
"""

from collections.abc import Iterable, Iterator, Set
from functools import cache
from itertools import product
from typing import NamedTuple, assert_never

from ..base.source import Span
from ..model import typed
from ..model.operations import OPERATIONS, SHORTHANDS, VERBS, Primitive
from ..model.ruleset import Action, Ruleset
from ..model.types import CARD, NUMERIC, PLAYER, PLAYERS, RULE, TEXT, TRUTH, WORDY, Kind, Type, join, list_of

Part = typed.Expression | typed.Statement | typed.Term | typed.Routine

_WHOLE = NUMERIC - {Kind.DECIMAL}
_KINDS: dict[str, Set[Kind]] = {
    "number": NUMERIC,
    "whole": _WHOLE,
    "word": WORDY | _WHOLE,
    **{
        kind.name.lower(): {kind}
        for kind in (Kind.TRUTH, Kind.CARD, Kind.PLAYER, Kind.TEAM, Kind.ZONE, Kind.PAIR)
    },
}
_EXPRESSIONS = OPERATIONS | {name: Primitive(signature) for name, signature in SHORTHANDS.items()}


class IllTyped(AssertionError):
    """A bug in the checker, and never a mistake in the ruleset."""

    def __init__(self, span: Span, problem: str) -> None:
        super().__init__(f"{span.source.name}:{span.line}: {span.written[:60]!r} {problem}")


def verify_ruleset(ruleset: Ruleset) -> None:
    verify(*_roots(ruleset))


def verify(*roots: Part | None) -> None:
    """These parts, and all that they use."""
    waiting, seen = list(roots), set[Part]()
    while waiting:
        part = waiting.pop()
        if part is None or part in seen:
            continue
        seen.add(part)
        if isinstance(part, typed.Expression):
            _known(part.span, part.type)
            waiting += _expression(part)
        elif isinstance(part, typed.Term):
            _known(part.body.span, *(parameter.type for parameter in part.parameters))
            waiting.append(part.body)
        elif isinstance(part, typed.Routine):
            _known(part.span, *(parameter.type for parameter in part.parameters))
            waiting += part.body
        else:
            waiting += _statement(part)


def _roots(ruleset: Ruleset) -> Iterator[Part | None]:
    yield from (ruleset.game, ruleset.team_count, ruleset.card_value, ruleset.progress, ruleset.estimate)
    yield from (*ruleset.invariants.values(), *ruleset.rulebook.values(), *ruleset.display.values())
    yield from (ruleset.score, *(variable.start for variable in ruleset.variables.values()))
    for action in ruleset.actions.values():
        yield from _action(action)
    for rule in ruleset.rules:
        yield from (*rule.values.values(), *rule.changes.values(), rule.working)
    for whenever in ruleset.whenever:
        yield from (_as(whenever.when, TRUTH), whenever.routine)
    for bot in ruleset.bots.values():
        yield from bot.prefer.values()
    for measure in ruleset.measures.values():
        yield from (measure.value, measure.by)


def _action(action: Action) -> Iterator[Part | None]:
    yield from (action.say, action.effect)
    for note in action.menu_notes:
        yield from (_as(note.when, TRUTH), note.say)
    for pick in action.picks:
        yield from _binder(pick)
    for each in (*action.requires, *action.if_able, *action.may_always):
        yield from (_as(each.when, TRUTH), _as(each.rule, TRUTH), each.say)


def _expression(node: typed.Expression) -> Iterable[Part | None]:
    """Tests the node itself, and gives its parts."""
    match node:
        case typed.Operation():
            _apply(node.span, _EXPRESSIONS, node.name, [each.type for each in node.operands], node.type)
            return node.operands
        case typed.LocalValue():
            _known(node.span, node.local.type)
            _as(node, node.local.type)
            return ()
        case typed.Constant() | typed.OptionValue() | typed.MatchingRule():
            return ()
        case typed.StateValue() | typed.ZoneValue():
            return node.key, node.second_key
        case typed.TermCall():
            return node.term, _as(node.term.body, node.type), *_arguments(node, node.term)
        case typed.Lookup():
            return node.keys
        case typed.CardColumn():
            return (_as(node.card, CARD),)
        case typed.Comprehension():
            _as(node, TRUTH if node.gather else list_of(node.type.item))
            item = _as(node.item, TRUTH if node.gather else node.type.item)
            return item, *(part for binder in node.binders for part in _binder(binder))
        case typed.Ranked():
            return _ranked(node)
        case typed.Sentence():
            return [part.value for part in node.parts if not isinstance(part, str)]
        case typed.Can():
            return _as(node.seat, PLAYER), *node.arguments
        case typed.RuleField():
            return (_as(node.rule, RULE),)
        case _:
            assert_never(node)


def _ranked(node: typed.Ranked) -> Iterable[Part | None]:
    key = node.key
    operands = [node.binder.source.type, list_of(key.type), *(each.type for each in node.extra)]
    _apply(node.span, OPERATIONS, node.name, operands, node.type)
    # Each part of a key has an order of its own, so they need not be of one type.
    parts = key.operands if isinstance(key, typed.Operation) and key.name == "list" else (key,)
    return *_binder(node.binder), *parts, *node.extra


def _statement(node: typed.Statement) -> Iterable[Part | None]:
    """Tests the node itself, and gives its parts."""
    match node:
        case typed.Handle():
            _apply(node.span, VERBS, node.verb, [each.type for each in node.operands], None)
            return node.operands
        case typed.Assign():
            return node.target, _as(node.value, node.target.type)
        case typed.Roll():
            return _as(node.items, list_of(node.local.type)), _as(node.audience, PLAYERS)
        case typed.Reset():
            return (node.target,)
        case typed.If():
            return _as(node.test, TRUTH), *node.body, *node.otherwise
        case typed.For():
            return *_binder(node.binder), *node.body
        case typed.While():
            return _as(node.test, TRUTH), *node.body
        case typed.Run():
            return node.routine, *_arguments(node, node.routine)
        case typed.DoChanges():
            return (_as(node.rule, RULE),)
        case typed.Choose():
            given = (each for arguments in node.actions.values() for each in arguments)
            return _as(node.who, PLAYERS if node.sealed else PLAYER), _as(node.whom, PLAYER), *given
        case typed.Give():
            return (node.value,)
        case typed.Say():
            return _as(node.text, TEXT), _as(node.audience, PLAYERS)
        case typed.End():
            return _as(node.reason, TEXT), _as(node.winners, PLAYERS)
        case typed.Leave() | typed.ChooseAgain():
            return ()
        case _:
            assert_never(node)


def _binder(binder: typed.Binder) -> Iterable[Part | None]:
    _known(binder.source.span, binder.local.type)
    return _as(binder.source, list_of(binder.local.type)), _as(binder.test, TRUTH)


def _arguments(call: typed.TermCall | typed.Run, called: typed.Term | typed.Routine) -> list[Part | None]:
    if len(call.arguments) != len(called.parameters):
        raise IllTyped(call.span, f"has {len(call.arguments)} arguments for {len(called.parameters)}")
    return [_as(value, local.type) for value, local in zip(call.arguments, called.parameters, strict=True)]


class _Shape(NamedTuple):
    """A kind, inside so many lists."""

    depth: int
    kind: Kind


def _shape(type: Type) -> _Shape:
    return _Shape(type.depth, type.innermost.kind)


def _known(span: Span, *types: Type) -> None:
    for type in types:
        if type.innermost.kind is Kind.UNKNOWN:
            raise IllTyped(span, "has no type")


def _as(value: typed.Expression | None, wanted: Type) -> typed.Expression | None:
    """`value`, which must be able to stand where `wanted` does, with no conversion."""
    if value is None or value.type is wanted:
        return value
    _known(value.span, value.type)
    if not _covers(_shape(wanted), _shape(value.type)):
        raise IllTyped(value.span, f"is {value.type}, where {wanted} belongs")
    return value


def _apply(
    span: Span, table: dict[str, Primitive], name: str, given: list[Type], result: Type | None
) -> None:
    if name not in table:
        raise IllTyped(span, f'uses "{name}", which is not in the table')
    _known(span, *given)
    if not _fits(table[name], tuple(map(_shape, given)), result and _shape(result)):
        found = f"{', '.join(map(str, given))} -> {result or ''}"
        raise IllTyped(span, f'uses "{name}" ({table[name].signature}) as {found}')


@cache
def _fits(primitive: Primitive, operands: tuple[_Shape, ...], result: _Shape | None) -> bool:
    takes = primitive.takes
    if "..." in primitive.signature:
        takes = takes[:-1] + takes[-1:] * (len(operands) - len(takes) + 1)
    if len(takes) != len(operands):
        return False
    variables: dict[str, _Shape] = {}
    fits = all(_matches(*each, variables) for each in zip(takes, operands, strict=True))
    return fits and (result is None or _matches(primitive.gives, result, variables))


def _matches(pattern: str, shape: _Shape, variables: dict[str, _Shape]) -> bool:
    """Notes in `variables` what `T` and `K` have stood for."""
    name, depth = pattern.strip("[]?"), pattern.count("[")
    if shape.depth <= depth and shape.kind is Kind.NOTHING:
        return True
    if shape == (0, Kind.NONE) and pattern.endswith("?"):
        return True
    if name in _KINDS:
        return shape.depth == depth and shape.kind in _KINDS[name]
    inside = _Shape(shape.depth - depth, shape.kind)
    common = _common(variables.get(name, inside), inside) if inside.depth >= 0 else None
    if common:
        variables[name] = common
    return common is not None


def _covers(wanted: _Shape, shape: _Shape) -> bool:
    if wanted.kind in WORDY and shape.kind in _KINDS["word"]:
        return wanted.depth == shape.depth
    return _common(shape, wanted) == wanted


@cache
def _common(a: _Shape, b: _Shape) -> _Shape | None:
    """The shape that covers both as they are: a zone is no list of cards until it is converted."""
    for absent, (one, other) in product((Kind.NOTHING, Kind.NONE), ((a, b), (b, a))):
        if one.kind is absent and one.depth <= other.depth:
            return other
    if a.depth != b.depth:
        return None
    if Kind.MIXED in (a.kind, b.kind) and {a.kind, b.kind} <= _KINDS["word"]:
        return _Shape(a.depth, Kind.MIXED)
    joined = join(Type(a.kind), Type(b.kind))
    return _Shape(a.depth, joined.kind) if joined else None
